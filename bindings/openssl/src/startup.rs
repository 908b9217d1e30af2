//! Start-up, and the tables of what the provider offers: provider-base(7).

use std::ffi::{CStr, CString, c_int, c_void};
use std::ptr;

use picnic_signatures::{ParameterSet, pkcs8};

use crate::abi::constants::*;
use crate::abi::{Algorithm, Core, Dispatch, Implementation, Item, Param, Request, dispatch, free};
use crate::error::{Reason, Result};
use crate::provider::{Provider, c_string};
use crate::{decoder, encoder, keymgmt, signature, tls};

const VERSION: &CStr =
    match CStr::from_bytes_with_nul(concat!(env!("CARGO_PKG_VERSION"), "\0").as_bytes()) {
        Ok(version) => version,
        Err(_) => unreachable!(),
    };

/// Bouncy Castle has one signature identifier for all sets, but OpenSSL ties an identifier to one
/// type of key. It stays with the set that earlier releases gave it, so that such certificates are
/// refused for the right reason, and still verify for whoever allows broken sets.
const BOUNCY_CASTLE_SET: ParameterSet = ParameterSet::PICNIC3_L1;

/// OpenSSL 3.6 compares no more than this of an algorithm's name (`crypto/core_namemap.c`), and takes
/// algorithms that share a name for one. The identifiers of the KKW sets differ only after that, so
/// with them as names, a caller who asked for a level 5 key would get one of level 1.
const MAX_NAME_LEN: usize = 63;

/// The implementations that differ from set to set, in the order of `ParameterSet::ALL`.
const PER_SET: [(Implementation, [Implementation; 2]); ParameterSet::ALL.len()] = {
    macro_rules! each {
        ($($set:literal)*) => {
            [$((keymgmt::implementation::<$set>(), decoder::implementations::<$set>())),*]
        };
    }
    each!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14)
};

const REASON_STRINGS: &[Item] = &[
    Item::new(Reason::Signature as _, c"bad signature"),
    Item::new(Reason::Key as _, c"unusable key"),
    Item::new(Reason::Output as _, c"key not written"),
    Item::new(Reason::Argument as _, c"invalid argument"),
    Item::new(Reason::Internal as _, c"operation failed"),
    Item::END,
];

impl Provider {
    fn new(core: Core) -> Result<Self> {
        let names = ParameterSet::ALL.into_iter().map(|set| register(core, set));
        let names = names.collect::<Result<Vec<_>>>()?;
        core.register_signature(
            &c_string(pkcs8::SIGNATURE_OID),
            c"bc-picnic",
            &c_string(pkcs8::key_oid(BOUNCY_CASTLE_SET)),
        )?;

        let [mut managers, mut signatures, mut encoders, mut decoders] = [const { Vec::new() }; 4];
        for (names, (manager, set_decoders)) in names.iter().zip(PER_SET) {
            let named = |implementation| Algorithm::new(names, implementation);
            managers.push(named(manager));
            signatures.push(named(signature::IMPLEMENTATION));
            encoders.extend(encoder::IMPLEMENTATIONS.map(named));
            decoders.extend(set_decoders.map(named));
        }
        let mut operations = [
            (OSSL_OP_KEYMGMT, managers),
            (OSSL_OP_SIGNATURE, signatures),
            (OSSL_OP_ENCODER, encoders),
            (OSSL_OP_DECODER, decoders),
        ];
        for (_, table) in &mut operations {
            table.push(Algorithm::END);
        }
        Ok(Self {
            core,
            operations,
            _names: names,
        })
    }
}

/// Registers a set's object identifiers, and returns all of its names, separated by colons.
///
/// OpenSSL finds the decoder for a key by the name of its identifier, so Open Quantum Safe's must be
/// among them, and any that the configuration gave. The first name is the one that OpenSSL shows.
fn register(core: Core, set: ParameterSet) -> Result<CString> {
    let own = (set.to_string(), pkcs8::key_oid(set));
    let oqs = pkcs8::oqs_oid(set).map(|oid| (format!("oqs-{set}"), oid));
    let key_type = c_string(own.1);
    let mut names = Vec::new();
    for (name, oid) in [own].into_iter().chain(oqs) {
        let (name, oid) = (c_string(name), c_string(oid));
        core.register_signature(&oid, &name, &key_type)?;
        let known_as = core.object_names(&oid).into_iter().flatten();
        names.extend([name, oid].into_iter().chain(known_as));
    }
    // OpenSSL passes over a name that is repeated, but would take one with a colon for two.
    let names = names.iter().map(|name| name.to_bytes());
    let is_usable = |name: &&[u8]| !name.contains(&b':') && name.len() <= MAX_NAME_LEN;
    let names: Vec<_> = names.filter(is_usable).collect();
    Ok(CString::new(names.join(&b':')).expect("names hold no NUL"))
}

/// The module's one export.
///
/// # Safety
///
/// The arguments are as provider(7) describes them.
#[unsafe(no_mangle)]
unsafe extern "C" fn OSSL_provider_init(
    handle: *const c_void,
    upcalls: *const Dispatch,
    functions: *mut *const Dispatch,
    context: *mut *mut Provider,
) -> c_int {
    const FUNCTIONS: &[Dispatch] = dispatch! {
        OSSL_FUNC_PROVIDER_TEARDOWN => free::<Provider>,
        OSSL_FUNC_PROVIDER_GETTABLE_PARAMS => gettable_params,
        OSSL_FUNC_PROVIDER_GET_PARAMS => get_params,
        OSSL_FUNC_PROVIDER_QUERY_OPERATION => query_operation,
        OSSL_FUNC_PROVIDER_GET_REASON_STRINGS => get_reason_strings,
        OSSL_FUNC_PROVIDER_GET_CAPABILITIES => tls::get_capabilities,
    };
    // SAFETY: by the caller's promise.
    let Some(core) = (unsafe { Core::new(handle, upcalls) }) else {
        return 0;
    };
    core.status(|| {
        let provider = Box::new(Provider::new(core)?);
        // SAFETY: both are places for results.
        unsafe {
            functions.write(FUNCTIONS.as_ptr());
            context.write(Box::into_raw(provider));
        }
        Ok(())
    })
}

extern "C" fn gettable_params(_provider: *const Provider) -> *const Param<'static> {
    const LIST: &[Param<'_>] = &[
        Param::describe(OSSL_PROV_PARAM_NAME, OSSL_PARAM_UTF8_PTR),
        Param::describe(OSSL_PROV_PARAM_VERSION, OSSL_PARAM_UTF8_PTR),
        Param::describe(OSSL_PROV_PARAM_BUILDINFO, OSSL_PARAM_UTF8_PTR),
        Param::describe(OSSL_PROV_PARAM_STATUS, OSSL_PARAM_INTEGER),
        Param::END,
    ];
    LIST.as_ptr()
}

extern "C" fn get_params(provider: &Provider, mut request: Request<'_>) -> c_int {
    provider.core.status(|| {
        request.text_pointer(OSSL_PROV_PARAM_NAME, c"Picnic")?;
        request.text_pointer(OSSL_PROV_PARAM_VERSION, VERSION)?;
        request.text_pointer(OSSL_PROV_PARAM_BUILDINFO, VERSION)?;
        request.number(OSSL_PROV_PARAM_STATUS, 1)
    })
}

unsafe extern "C" fn query_operation(
    provider: &Provider,
    operation: c_int,
    no_store: *mut c_int,
) -> *const Algorithm {
    // SAFETY: it is a place for a result. The tables never change, so OpenSSL may store them.
    unsafe { no_store.write(0) };
    let table = provider.operations.iter().find(|(id, _)| *id == operation);
    table.map_or(ptr::null(), |(_, table)| table.as_ptr())
}

extern "C" fn get_reason_strings(_provider: *const Provider) -> *const Item {
    REASON_STRINGS.as_ptr()
}
