//! Making, finding, reading, changing and destroying objects.

use cryptoki_sys::*;
use picnic_signatures::{ParameterSet, SigningKey, VerifyingKey};
use picnic_token_format::contents::{Attributes, Class, Object, ObjectId};

use super::Token;
use crate::object::{self, attribute};
use crate::seal::{Role, random};
use crate::template::{Attribute, Stage, Template};
use crate::vendor::CKK_PICNIC;
use crate::{Result, info, require};

/// An object in the clear, for the length of one call.
pub(super) struct Key {
    pub(super) attributes: Attributes,
    /// On the heap, since a key is moved from frame to frame and the stack is small.
    pub(super) secret: Option<Box<SigningKey>>,
}

impl Key {
    fn public(key: VerifyingKey, local: bool) -> Self {
        let (attributes, secret) = (Attributes::new(Class::PublicKey, key, local), None);
        Self { attributes, secret }
    }

    fn private(key: SigningKey, local: bool) -> Self {
        let attributes = Attributes::new(Class::PrivateKey, key.verifying_key(), local);
        let secret = Some(Box::new(key));
        Self { attributes, secret }
    }

    fn with(mut self, template: &Template, stage: Stage) -> Result<Self> {
        self.attributes = template.apply(self.attributes, stage)?;
        Ok(self)
    }
}

impl Token {
    /// Returns the public key's handle, then the private key's.
    pub(crate) fn generate_key_pair(
        &mut self,
        session: CK_SESSION_HANDLE,
        mechanism: &CK_MECHANISM,
        public: &[Attribute],
        private: &[Attribute],
    ) -> Result<[CK_OBJECT_HANDLE; 2]> {
        self.session(session)?;
        info::check_generator(mechanism)?;
        let (public, private) = (Template::new(public)?, Template::new(private)?);
        let id = public.number(CKA_PARAMETER_SET)?;
        let set = match id.or(private.number(CKA_PARAMETER_SET)?) {
            None => ParameterSet::default(),
            Some(id) => u8::try_from(id)
                .ok()
                .and_then(ParameterSet::from_id)
                .ok_or(CKR_ATTRIBUTE_VALUE_INVALID)?,
        };
        let key = SigningKey::generate(set).map_err(|_| CKR_FUNCTION_FAILED)?;
        let pair = [
            Key::public(key.verifying_key(), true).with(&public, Stage::Generate)?,
            Key::private(key, true).with(&private, Stage::Generate)?,
        ];
        self.insert(session, pair)
    }

    /// Imports a raw key. A `CKA_PARAMETER_SET` beside it must agree with its first byte.
    pub(crate) fn create_object(
        &mut self,
        session: CK_SESSION_HANDLE,
        template: &[Attribute],
    ) -> Result<CK_OBJECT_HANDLE> {
        self.session(session)?;
        let template = Template::new(template)?;
        let number = |kind| template.number(kind)?.ok_or(CKR_TEMPLATE_INCOMPLETE);
        let class = number(CKA_CLASS)?;
        let is_picnic_key = matches!(class, CKO_PUBLIC_KEY | CKO_PRIVATE_KEY)
            && number(CKA_KEY_TYPE)? == CKK_PICNIC;
        require(is_picnic_key, CKR_ATTRIBUTE_VALUE_INVALID)?;
        let value = template.bytes(CKA_VALUE).ok_or(CKR_TEMPLATE_INCOMPLETE)?;
        let key = match class {
            CKO_PUBLIC_KEY => VerifyingKey::from_bytes(value).map(|key| Key::public(key, false)),
            _ => SigningKey::from_bytes(value).map(|key| Key::private(key, false)),
        };
        let key = key.map_err(|_| CKR_ATTRIBUTE_VALUE_INVALID)?;
        let [handle] = self.insert(session, [key.with(&template, Stage::Create)?])?;
        Ok(handle)
    }

    pub(crate) fn copy_object(
        &mut self,
        session: CK_SESSION_HANDLE,
        handle: CK_OBJECT_HANDLE,
        template: &[Attribute],
    ) -> Result<CK_OBJECT_HANDLE> {
        let key = self.key(session, handle)?;
        require(key.attributes.copyable, CKR_ACTION_PROHIBITED)?;
        let [copy] = self.insert(session, [key.with(&Template::new(template)?, Stage::Copy)?])?;
        Ok(copy)
    }

    pub(crate) fn destroy_object(
        &mut self,
        session: CK_SESSION_HANDLE,
        handle: CK_OBJECT_HANDLE,
    ) -> Result<()> {
        let (id, Object { attributes, .. }) = self.object(session, handle)?;
        self.check_write_access(session, &attributes)?;
        require(attributes.destroyable, CKR_ACTION_PROHIBITED)?;
        if self.session_objects.remove(&id).is_none() {
            self.update(|_, contents| {
                let removed = contents.objects.remove(&id);
                require(removed.is_some(), CKR_OBJECT_HANDLE_INVALID)
            })?;
        }
        self.handles.forget(id);
        Ok(())
    }

    /// Those of a private key have been checked against its seal.
    pub(crate) fn get_attributes(
        &mut self,
        session: CK_SESSION_HANDLE,
        handle: CK_OBJECT_HANDLE,
    ) -> Result<Attributes> {
        self.key(session, handle).map(|key| key.attributes)
    }

    pub(crate) fn set_attribute_value(
        &mut self,
        session: CK_SESSION_HANDLE,
        handle: CK_OBJECT_HANDLE,
        template: &[Attribute],
    ) -> Result<()> {
        let (id, mut object) = self.object(session, handle)?;
        self.check_write_access(session, &object.attributes)?;
        require(object.attributes.modifiable, CKR_ACTION_PROHIBITED)?;
        let template = Template::new(template)?;
        let modify = |token: &Self, object: &mut Object| {
            let key = token.unseal(id, object)?.with(&template, Stage::Modify)?;
            *object = token.seal(id, key)?;
            Ok(())
        };
        if let Some(&(owner, _)) = self.session_objects.get(&id) {
            modify(self, &mut object)?;
            self.session_objects.insert(id, (owner, object));
            return Ok(());
        }
        // Start from the object as it is under the lock, to keep what others have set meanwhile.
        self.update(|token, contents| {
            let object = contents.objects.get_mut(&id);
            modify(token, object.ok_or(CKR_OBJECT_HANDLE_INVALID)?)
        })
    }

    pub(crate) fn find_objects_init(
        &mut self,
        session: CK_SESSION_HANDLE,
        template: &[Attribute],
    ) -> Result<()> {
        let idle = self.session(session)?.search.is_none();
        require(idle, CKR_OPERATION_ACTIVE)?;
        let contents = self.contents()?;
        let role = self.role();
        // A private key's value cannot be read, so a search cannot confirm a guess at it either.
        let matches = |attributes: &Attributes| {
            let has =
                |&(kind, value): &Attribute| attribute(attributes, kind).is_ok_and(|v| v == value);
            is_visible(attributes, role) && template.iter().all(has)
        };
        let in_sessions = self.session_objects.iter();
        let found = (contents.objects.iter())
            .chain(in_sessions.map(|(id, (_, object))| (id, object)))
            .filter(|(_, object)| matches(&object.attributes))
            .map(|(id, object)| self.handles.handle(*id, object))
            .collect::<Result<Vec<_>>>()?;
        self.session(session)?.search = Some(found.into_iter());
        Ok(())
    }

    pub(crate) fn find_objects(
        &mut self,
        session: CK_SESSION_HANDLE,
        limit: usize,
    ) -> Result<Vec<CK_OBJECT_HANDLE>> {
        let search = self.session(session)?.search.as_mut();
        let search = search.ok_or(CKR_OPERATION_NOT_INITIALIZED)?;
        Ok(search.take(limit).collect())
    }

    pub(crate) fn find_objects_final(&mut self, session: CK_SESSION_HANDLE) -> Result<()> {
        let search = self.session(session)?.search.take();
        require(search.is_some(), CKR_OPERATION_NOT_INITIALIZED)
    }

    pub(super) fn key(
        &mut self,
        session: CK_SESSION_HANDLE,
        handle: CK_OBJECT_HANDLE,
    ) -> Result<Key> {
        let (id, object) = self.object(session, handle)?;
        self.unseal(id, &object)
    }

    fn object(
        &mut self,
        session: CK_SESSION_HANDLE,
        handle: CK_OBJECT_HANDLE,
    ) -> Result<(ObjectId, Object)> {
        self.session(session)?;
        let contents = self.contents()?;
        let id = self.handles.id(handle)?;
        let in_session = self.session_objects.get(&id).map(|(_, object)| object);
        in_session
            .or_else(|| contents.objects.get(&id))
            .filter(|object| is_visible(&object.attributes, self.role()))
            .map(|object| (id, object.clone()))
            .ok_or(CKR_OBJECT_HANDLE_INVALID)
    }

    /// Adds all of the keys, or none.
    fn insert<const N: usize>(
        &mut self,
        session: CK_SESSION_HANDLE,
        keys: [Key; N],
    ) -> Result<[CK_OBJECT_HANDLE; N]> {
        let mut objects = Vec::new();
        for key in keys {
            self.check_write_access(session, &key.attributes)?;
            let id = random()?;
            objects.push((id, self.seal(id, key)?));
        }
        let mut handles = [CK_INVALID_HANDLE; N];
        for (handle, (id, object)) in handles.iter_mut().zip(&objects) {
            *handle = self.handles.handle(*id, object)?;
        }

        let (lasting, passing): (Vec<_>, Vec<_>) =
            (objects.into_iter()).partition(|(_, object)| object.attributes.token);
        if !lasting.is_empty() {
            self.update(|_, contents| {
                contents.objects.extend(lasting);
                Ok(())
            })?;
        }
        for (id, object) in passing {
            self.session_objects.insert(id, (session, object));
        }
        Ok(handles)
    }

    fn check_write_access(&mut self, session: CK_SESSION_HANDLE, to: &Attributes) -> Result<()> {
        let writable = self.session(session)?.writable;
        require(writable || !to.token, CKR_SESSION_READ_ONLY)?;
        require(is_visible(to, self.role()), CKR_USER_NOT_LOGGED_IN)
    }

    fn seal(&self, id: ObjectId, Key { attributes, secret }: Key) -> Result<Object> {
        match secret {
            None => Ok(Object {
                attributes,
                secret: None,
            }),
            Some(key) => object::seal(id, attributes, &key, self.master(Role::User)?),
        }
    }

    fn unseal(&self, id: ObjectId, object: &Object) -> Result<Key> {
        let attributes = object.attributes.clone();
        let secret = match attributes.class {
            Class::PublicKey => None,
            Class::PrivateKey => Some(Box::new(object::open(
                id,
                object,
                self.master(Role::User)?,
            )?)),
        };
        Ok(Key { attributes, secret })
    }
}

/// Private objects are for the user alone, and not for the security officer.
fn is_visible(attributes: &Attributes, role: Option<Role>) -> bool {
    !attributes.private || role == Some(Role::User)
}
