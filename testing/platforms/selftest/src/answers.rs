//! The Picnic team's known answers (`kats/` of github.com/microsoft/Picnic, commit 192cc04), with
//! each signature reduced to its digest.
//!
//! The KKW sets are not theirs. Those answers come from `testing/reference`, which signed with the
//! same published secrets. Never give a real key a second set.

use hex_literal::hex;
use picnic_signatures::ParameterSet;

/// The message of the standard sets.
pub(crate) const MESSAGE: &[u8] =
    &hex!("d81c4d8d734fcbfbeade3d3f8a039faa2a2c9957e835ad55b22e75bf57bb556ac8");

/// The KKW sets sign `MESSAGE` repeated to this length. That gives KangarooTwelve nine whole leaves,
/// which is more than any backend has lanes and an odd number, and then part of a tenth.
pub const LONG_MESSAGE_LEN: usize = 85_800;

/// The context of the KKW sets.
pub(crate) const CONTEXT: &[u8] = b"self-test";

/// A key, and what it gives when it signs its [message](Self::message) deterministically, with its
/// [options](Self::options).
///
/// Each is a constant of its own, so that a program that names one links only that set.
pub struct KnownAnswer {
    /// The key's parameter set.
    pub set: ParameterSet,
    /// The raw private key, `id || k || C || p`.
    pub private_key: &'static [u8],
    /// SHA-256 of the signature.
    pub digest: [u8; 32],
}

#[expect(missing_docs, reason = "each is named after its parameter set")]
impl KnownAnswer {
    pub const PICNIC_L1_FS: Self = Self {
        set: ParameterSet::PICNIC_L1_FS,
        private_key: &hex!(
            "01"
            "7c9935a0b07694aa0c6d10e4db6b1add"
            "515486e906d9d106e5976de2740fd982"
            "91282214654cb55e7c2cacd53919604d"
        ),
        digest: hex!("e85e68146d7c59890b3166443c4f5b3b95567cbfeeece6054ecff3ad3c2d0bec"),
    };
    pub const PICNIC_L1_UR: Self = Self {
        set: ParameterSet::PICNIC_L1_UR,
        private_key: &hex!(
            "02"
            "7c9935a0b07694aa0c6d10e4db6b1add"
            "515486e906d9d106e5976de2740fd982"
            "91282214654cb55e7c2cacd53919604d"
        ),
        digest: hex!("1cdb787b769015212ec95ed002b19f9eb9aecc9f06c310e1c9b5b95666c4e71e"),
    };
    pub const PICNIC_L3_FS: Self = Self {
        set: ParameterSet::PICNIC_L3_FS,
        private_key: &hex!(
            "03"
            "7c9935a0b07694aa0c6d10e4db6b1add2fd81a25ccb14803"
            "3807c6beaf6b2c7d181d41963467ed1b8424f3caae0aea52"
            "8626ed79d451140800e03b59b956f8210e556067407d13dc"
        ),
        digest: hex!("024b13dec6266079bd73f86003694c940b3ccc459ac85d5535f3e3ea5927e61d"),
    };
    pub const PICNIC_L3_UR: Self = Self {
        set: ParameterSet::PICNIC_L3_UR,
        private_key: &hex!(
            "04"
            "7c9935a0b07694aa0c6d10e4db6b1add2fd81a25ccb14803"
            "3807c6beaf6b2c7d181d41963467ed1b8424f3caae0aea52"
            "8626ed79d451140800e03b59b956f8210e556067407d13dc"
        ),
        digest: hex!("10e0f96d189d71d0716775f74baac8800211d6869434a2f406331fddbddbb09f"),
    };
    pub const PICNIC_L5_FS: Self = Self {
        set: ParameterSet::PICNIC_L5_FS,
        private_key: &hex!(
            "05"
            "7c9935a0b07694aa0c6d10e4db6b1add2fd81a25ccb148032dcd739936737f2d"
            "498a8ac9d2f9f39574af9f1d6c57900369ce5b542c7e53f1014540042e162b3c"
            "8626ed79d451140800e03b59b956f8210e556067407d13dc90fa9e8b872bfb8f"
        ),
        digest: hex!("dfec212e99c754480cc14507ca7f32b609f0d3401e4a1f9b318fea6ead6194b8"),
    };
    pub const PICNIC_L5_UR: Self = Self {
        set: ParameterSet::PICNIC_L5_UR,
        private_key: &hex!(
            "06"
            "7c9935a0b07694aa0c6d10e4db6b1add2fd81a25ccb148032dcd739936737f2d"
            "498a8ac9d2f9f39574af9f1d6c57900369ce5b542c7e53f1014540042e162b3c"
            "8626ed79d451140800e03b59b956f8210e556067407d13dc90fa9e8b872bfb8f"
        ),
        digest: hex!("ed2fcfdacbf215715515a219ff82d1508c6e0a9c755b5bbe6f5a0b95ca32908e"),
    };
    pub const PICNIC3_L1: Self = Self {
        set: ParameterSet::PICNIC3_L1,
        private_key: &hex!(
            "07"
            "7c9935a0b07694aa0c6d10e4db6b1add00"
            "7121b6b3b1f88f00eb9b9f94eb480d6480"
            "8626ed79d451140800e03b59b956f82100"
        ),
        digest: hex!("82bac022169d00791df39df542791d92abff26f95821a85e5039f7f24a9bc0b7"),
    };
    pub const PICNIC3_L3: Self = Self {
        set: ParameterSet::PICNIC3_L3,
        private_key: &hex!(
            "08"
            "7c9935a0b07694aa0c6d10e4db6b1add2fd81a25ccb14803"
            "d0a49509fa58c24d24e349b1bf74c8365d450f08e2881c46"
            "8626ed79d451140800e03b59b956f8210e556067407d13dc"
        ),
        digest: hex!("659b696a72944e4150646a28beef6e2e58952f45e0d861dc6657d58cfde575b6"),
    };
    pub const PICNIC3_L5: Self = Self {
        set: ParameterSet::PICNIC3_L5,
        private_key: &hex!(
            "09"
            "7c9935a0b07694aa0c6d10e4db6b1add2fd81a25ccb148032dcd739936737f2c"
            "cfa88edf68419ebae02e3ff73f34aff0baac560e48d4399c85f5cdaf5a7c54de"
            "8626ed79d451140800e03b59b956f8210e556067407d13dc90fa9e8b872bfb8e"
        ),
        digest: hex!("54959a6b8a7b722ab99e58120908088719950d8faf35354ee6d567f2452f3689"),
    };
    pub const PICNIC_L1_FULL: Self = Self {
        set: ParameterSet::PICNIC_L1_FULL,
        private_key: &hex!(
            "0a"
            "7c9935a0b07694aa0c6d10e4db6b1add00"
            "7121b6b3b1f88f00eb9b9f94eb480d6480"
            "8626ed79d451140800e03b59b956f82100"
        ),
        digest: hex!("3b675666f3b200016794a53834c2f70f2bd869a0620b8e386a3091d0185ea493"),
    };
    pub const PICNIC_L3_FULL: Self = Self {
        set: ParameterSet::PICNIC_L3_FULL,
        private_key: &hex!(
            "0b"
            "7c9935a0b07694aa0c6d10e4db6b1add2fd81a25ccb14803"
            "d0a49509fa58c24d24e349b1bf74c8365d450f08e2881c46"
            "8626ed79d451140800e03b59b956f8210e556067407d13dc"
        ),
        digest: hex!("706bb80f5fcf6fa7d38d16729964f355f854124b30b6e65d06e34e190caaf993"),
    };
    pub const PICNIC_L5_FULL: Self = Self {
        set: ParameterSet::PICNIC_L5_FULL,
        private_key: &hex!(
            "0c"
            "7c9935a0b07694aa0c6d10e4db6b1add2fd81a25ccb148032dcd739936737f2c"
            "cfa88edf68419ebae02e3ff73f34aff0baac560e48d4399c85f5cdaf5a7c54de"
            "8626ed79d451140800e03b59b956f8210e556067407d13dc90fa9e8b872bfb8e"
        ),
        digest: hex!("c7e0ba7be447b928e6922171064d4ae64c6e435271cdca1102e9797b5825a689"),
    };
    pub const PICNIC_L1_KKW: Self = Self {
        set: ParameterSet::PICNIC_L1_KKW,
        private_key: &hex!(
            "81"
            "7c9935a0b07694aa0c6d10e4db6b1add"
            "515486e906d9d106e5976de2740fd982"
            "91282214654cb55e7c2cacd53919604d"
        ),
        digest: hex!("53494dfc70a85c63d25cc28eac1079afc50e0d8cf7805dad9aef5855034dcfa4"),
    };
    pub const PICNIC_L3_KKW: Self = Self {
        set: ParameterSet::PICNIC_L3_KKW,
        private_key: &hex!(
            "83"
            "7c9935a0b07694aa0c6d10e4db6b1add2fd81a25ccb14803"
            "3807c6beaf6b2c7d181d41963467ed1b8424f3caae0aea52"
            "8626ed79d451140800e03b59b956f8210e556067407d13dc"
        ),
        digest: hex!("2a76edacc7bc979d2fcc327168d37e98f7249ad9d0dba38d0c9f676607a7ed5b"),
    };
    pub const PICNIC_L5_KKW: Self = Self {
        set: ParameterSet::PICNIC_L5_KKW,
        private_key: &hex!(
            "85"
            "7c9935a0b07694aa0c6d10e4db6b1add2fd81a25ccb148032dcd739936737f2d"
            "498a8ac9d2f9f39574af9f1d6c57900369ce5b542c7e53f1014540042e162b3c"
            "8626ed79d451140800e03b59b956f8210e556067407d13dc90fa9e8b872bfb8f"
        ),
        digest: hex!("8d57b67f4ff4209b739a85d4b9c6971942c0b6956e8452a932ac9827ee038c1a"),
    };

    pub const ALL: [Self; ParameterSet::ALL.len()] = [
        Self::PICNIC_L1_FS,
        Self::PICNIC_L1_UR,
        Self::PICNIC_L3_FS,
        Self::PICNIC_L3_UR,
        Self::PICNIC_L5_FS,
        Self::PICNIC_L5_UR,
        Self::PICNIC3_L1,
        Self::PICNIC3_L3,
        Self::PICNIC3_L5,
        Self::PICNIC_L1_FULL,
        Self::PICNIC_L3_FULL,
        Self::PICNIC_L5_FULL,
        Self::PICNIC_L1_KKW,
        Self::PICNIC_L3_KKW,
        Self::PICNIC_L5_KKW,
    ];
}
