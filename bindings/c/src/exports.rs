//! The exported symbols: the official library's 185, those of the KKW sets, and our own functions.

use std::ffi::{c_char, c_int};

use picnic_signatures::{Hedge, Options, ParameterSet, SigningKey, VerifyingKey};

use crate::boundary::{Failure, status};
use crate::keys::Layout;
use crate::operations::Message::{Streamed, Whole};
use crate::operations::{self, with_context};
use crate::sets::{self, Params};
use crate::stream::{self, Stream};

/// Exports each `name` as `prefix_name`: a function that turns the operation's result into a status.
macro_rules! export_operations {
    ($prefix:literal: $(fn $name:ident($($argument:ident: $type:ty),* $(,)?) = $operation:expr;)*) => {$(
        const _: () = {
            #[unsafe(export_name = concat!($prefix, "_", stringify!($name)))]
            unsafe extern "C" fn $name($($argument: $type),*) -> c_int {
                // SAFETY: the C caller keeps the header's contract, which is the operation's.
                status(|| unsafe { $operation })
            }
        };
    )*};
}

/// Exports each `name` as `prefix_name`: a function that takes no pointer and cannot fail.
macro_rules! export_queries {
    ($prefix:literal: $(fn $name:ident($($argument:ident: $type:ty)?) -> $result:ty = $value:expr;)*) => {$(
        const _: () = {
            #[unsafe(export_name = concat!($prefix, "_", stringify!($name)))]
            extern "C" fn $name($($argument: $type)?) -> $result {
                $value
            }
        };
    )*};
}

/// The nine functions whose arguments are the same in `picnic.h` and in the header of a set.
macro_rules! export_key_functions {
    ($prefix:literal, $layout:expr) => {
        export_operations! { $prefix:
            fn sk_to_pk(sk: *const u8, pk: *mut u8) = operations::sk_to_pk($layout, sk, pk);
            fn validate_keypair(sk: *const u8, pk: *const u8) =
                operations::validate_keypair($layout, sk, pk);
            fn write_public_key(pk: *const u8, out: *mut u8, room: usize) =
                operations::write_key::<VerifyingKey>($layout, pk, out, room);
            fn write_private_key(sk: *const u8, out: *mut u8, room: usize) =
                operations::write_key::<SigningKey>($layout, sk, out, room);
            fn read_public_key(pk: *mut u8, data: *const u8, len: usize) =
                operations::read_key::<VerifyingKey>($layout, pk, data, len);
            fn read_private_key(sk: *mut u8, data: *const u8, len: usize) =
                operations::read_key::<SigningKey>($layout, sk, data, len);
            fn sign(sk: *const u8, data: *const u8, len: usize, sig: *mut u8, sig_len: *mut usize) =
                operations::sign(
                    $layout, &Hedge::deterministic(), &Options::new(), sk, Whole(data, len), sig, sig_len,
                );
            fn verify(pk: *const u8, data: *const u8, len: usize, sig: *const u8, sig_len: usize) =
                operations::verify($layout, &Options::new(), pk, Whole(data, len), sig, sig_len);
        }

        const _: () = {
            #[unsafe(export_name = concat!($prefix, "_clear_private_key"))]
            unsafe extern "C" fn clear_private_key(sk: *mut u8) {
                // SAFETY: the C caller passes null or a private key struct.
                unsafe { operations::clear_private_key($layout, sk) }
            }
        };
    };
}

/// The fourteen functions in the header of each set.
macro_rules! export_sets {
    ($($prefix:literal => $set:ident,)*) => {$(
        const _: () = {
            const SET: ParameterSet = ParameterSet::$set;

            export_key_functions!($prefix, Layout::Bare(SET));
            export_operations! { $prefix:
                fn keygen(pk: *mut u8, sk: *mut u8) =
                    operations::keygen(Layout::Bare(SET), SET, pk, sk);
            }
            export_queries! { $prefix:
                fn get_param_name() -> *const c_char = concat!($prefix, "\0").as_ptr().cast();
                fn get_public_key_size() -> usize = SET.public_key_len();
                fn get_private_key_size() -> usize = SET.private_key_len();
                fn signature_size() -> usize = sets::signature_size(SET);
            }
        };
    )*};
}

export_sets! {
    "picnic_l1_fs" => PICNIC_L1_FS,
    "picnic_l1_ur" => PICNIC_L1_UR,
    "picnic_l3_fs" => PICNIC_L3_FS,
    "picnic_l3_ur" => PICNIC_L3_UR,
    "picnic_l5_fs" => PICNIC_L5_FS,
    "picnic_l5_ur" => PICNIC_L5_UR,
    "picnic3_l1" => PICNIC3_L1,
    "picnic3_l3" => PICNIC3_L3,
    "picnic3_l5" => PICNIC3_L5,
    "picnic_l1_full" => PICNIC_L1_FULL,
    "picnic_l3_full" => PICNIC_L3_FULL,
    "picnic_l5_full" => PICNIC_L5_FULL,
    "picnic_l1_kkw" => PICNIC_L1_KKW,
    "picnic_l3_kkw" => PICNIC_L3_KKW,
    "picnic_l5_kkw" => PICNIC_L5_KKW,
}

// The rest is `picnic.h`.

export_key_functions!("picnic", Layout::Tagged);

export_operations! { "picnic":
    fn keygen(set: Params, pk: *mut u8, sk: *mut u8) =
        operations::keygen(Layout::Tagged, sets::lookup(set).ok_or(Failure)?, pk, sk);
}

export_queries! { "picnic":
    fn get_param_name(set: Params) -> *const c_char = sets::name(set).as_ptr();
    fn get_lowmc_block_size(set: Params) -> usize = sets::lookup(set).map_or(0, sets::block_size);
    fn get_public_key_size(set: Params) -> usize =
        sets::lookup(set).map_or(0, |set| set.public_key_len());
    fn get_private_key_size(set: Params) -> usize =
        sets::lookup(set).map_or(0, |set| set.private_key_len());
    fn signature_size(set: Params) -> usize = sets::lookup(set).map_or(0, sets::signature_size);
}

#[unsafe(no_mangle)]
unsafe extern "C" fn picnic_get_public_key_param(pk: *const u8) -> Params {
    // SAFETY: the C caller passes null or a public key struct.
    unsafe { operations::key_param(pk) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn picnic_get_private_key_param(sk: *const u8) -> Params {
    // SAFETY: the C caller passes null or a private key struct.
    unsafe { operations::key_param(sk) }
}

// The official library lacks these. All that sign are hedged.

export_operations! { "picnic":
    fn sign_hedged(sk: *const u8, data: *const u8, len: usize, sig: *mut u8, sig_len: *mut usize) =
        operations::sign(
            Layout::Tagged, &Hedge::system()?, &Options::new(), sk, Whole(data, len), sig, sig_len,
        );

    fn sign_with_context(
        sk: *const u8, data: *const u8, len: usize, context: *const u8, context_len: usize,
        sig: *mut u8, sig_len: *mut usize,
    ) = operations::sign(
        Layout::Tagged, &Hedge::system()?, &with_context(context, context_len)?,
        sk, Whole(data, len), sig, sig_len,
    );

    fn verify_with_context(
        pk: *const u8, data: *const u8, len: usize, context: *const u8, context_len: usize,
        sig: *const u8, sig_len: usize,
    ) = operations::verify(
        Layout::Tagged, &with_context(context, context_len)?, pk, Whole(data, len), sig, sig_len,
    );

    fn stream_update(stream: *mut Stream, data: *const u8, len: usize) =
        stream::update(stream, data, len);

    fn stream_sign(
        sk: *const u8, stream: *const Stream, context: *const u8, context_len: usize,
        sig: *mut u8, sig_len: *mut usize,
    ) = operations::sign(
        Layout::Tagged, &Hedge::system()?, &with_context(context, context_len)?,
        sk, Streamed(stream), sig, sig_len,
    );

    fn stream_verify(
        pk: *const u8, stream: *const Stream, context: *const u8, context_len: usize,
        sig: *const u8, sig_len: usize,
    ) = operations::verify(
        Layout::Tagged, &with_context(context, context_len)?, pk, Streamed(stream), sig, sig_len,
    );
}

// `Option<Box<T>>` has the layout of a pointer that may be null.

#[unsafe(no_mangle)]
extern "C" fn picnic_stream_new(set: Params) -> Option<Box<Stream>> {
    Stream::new(sets::lookup(set)?)
}

#[unsafe(no_mangle)]
extern "C" fn picnic_stream_free(stream: Option<Box<Stream>>) {
    drop(stream);
}
