//! Non-interactive proofs: the challenge is a hash of the first move, the statement and a message.
//!
//! A proof is `challenge || salt || response`. ZKB++ sends the challenge itself, and KKW the digest
//! that expands to it.

use picnic_kernels::{Backend, Sponge, Squeezer, secret};

use crate::bytes::take_mut;
use crate::circuit::Witness;
use crate::hash::{MAX_DIGEST_LEN, SALT_LEN, Salt, prefix};
use crate::{Error, Rejection, kkw, zkbpp};

/// Either proof system, with its statement.
#[derive(Clone, Copy)]
pub enum Engine<'a> {
    /// ZKB++.
    Zkbpp(zkbpp::Engine<'a>),
    /// KKW.
    Kkw(kkw::Engine<'a>),
}

/// What the challenge binds a proof to, apart from its message.
#[derive(Clone, Copy)]
pub struct Binding<'a> {
    /// The start of the challenge's input. Picnic signatures have none, and all else must have its own.
    pub domain: &'a [u8],
    /// An encoding of the statement, of a length that the domain fixes.
    pub statement: &'a [u8],
}

impl Engine<'_> {
    /// The bytes in the longest proof.
    pub fn max_proof_len(&self) -> usize {
        let response = match self {
            Self::Zkbpp(engine) => engine.params.max_response_len(engine.circuit.shape()),
            Self::Kkw(engine) => engine.params.max_response_len(&engine.circuit.layout()),
        };
        self.challenge_len() + SALT_LEN + response
    }

    /// The words of workspace that [`prove`](Self::prove) needs.
    pub fn workspace_len(&self) -> usize {
        match self {
            Self::Zkbpp(engine) => engine.workspace_len(),
            Self::Kkw(engine) => self.challenge_words() + engine.workspace_len(),
        }
    }

    /// The words of workspace that [`begin_verify`](Self::begin_verify) needs, which are no more.
    pub fn verifier_workspace_len(&self) -> usize {
        match self {
            Self::Zkbpp(engine) => engine.workspace_len(),
            Self::Kkw(engine) => self.challenge_words() + engine.verifier_workspace_len(),
        }
    }

    /// The words of workspace that [`check_encoding`](Self::check_encoding) needs.
    pub fn challenge_words(&self) -> usize {
        match self {
            Self::Zkbpp(_) => 0,
            Self::Kkw(engine) => kkw::Challenge::buffer_len(&engine.params).div_ceil(4),
        }
    }

    /// Writes a proof to the front of `out`, and returns its length. `message` is called once, to
    /// absorb the end of the challenge's input. If it fails, nothing is written.
    ///
    /// `coins` must be secret, and must depend on all that the challenge does.
    ///
    /// # Panics
    /// If the workspace or `out` is too short.
    pub fn prove(
        &self,
        witness: Witness<'_>,
        coins: &Squeezer,
        binding: Binding<'_>,
        message: &mut dyn FnMut(&mut Sponge) -> Result<(), Error>,
        workspace: &mut [u64],
        out: &mut [u8],
    ) -> Result<usize, Error> {
        let (buffer, workspace) = workspace.split_at_mut(self.challenge_words());
        let mut rest = &mut out[..self.max_proof_len()];
        let (header, salt) = (
            take_mut(&mut rest, self.challenge_len()),
            take_mut(&mut rest, SALT_LEN),
        );

        let mut sponge = self.sponge(binding);
        let mut digest = [0; MAX_DIGEST_LEN];
        let mut conclude = |sponge: &mut Sponge, own_salt: &Salt, digest: &mut [u8]| {
            self.bind(sponge, binding, own_salt);
            message(sponge)?;
            sponge.finish().squeeze(digest);
            secret::declassify(digest);
            salt.copy_from_slice(own_salt);
            Ok::<(), Error>(())
        };

        let response_len = match *self {
            Self::Zkbpp(engine) => {
                let (params, digest) = (&engine.params, &mut digest[..engine.params.digest_len]);
                let prover = zkbpp::Prover::commit(engine, witness, coins, workspace, &mut sponge);
                conclude(&mut sponge, prover.salt(), digest)?;
                let challenge = zkbpp::Challenge::expand(params, engine.backend, digest, header);
                let len = params.response_len(engine.circuit.shape(), challenge);
                prover.respond(challenge, &mut rest[..len]);
                len
            }
            Self::Kkw(engine) => {
                let (params, buffer) = (&engine.params, bytemuck::cast_slice_mut(buffer));
                let prover = kkw::Prover::commit(engine, witness, coins, workspace, &mut sponge);
                conclude(&mut sponge, prover.salt(), header)?;
                let challenge = kkw::Challenge::expand(params, engine.backend, header, buffer);
                let len = params.response_len(&engine.circuit.layout(), challenge);
                prover.respond(challenge, &mut rest[..len]);
                len
            }
        };
        Ok(self.challenge_len() + SALT_LEN + response_len)
    }

    /// Checks a proof's length, challenge and padding, which needs only the sizes of the circuit.
    pub fn check_encoding(&self, proof: &[u8], workspace: &mut [u64]) -> Result<(), Rejection> {
        let (header, _, response) = self.split(proof)?;
        match self {
            Self::Zkbpp(zkbpp::Engine {
                params, circuit, ..
            }) => {
                let challenge = zkbpp::Challenge::parse(params, header)?;
                params.check_response(circuit.shape(), challenge, response)
            }
            Self::Kkw(kkw::Engine {
                params,
                circuit,
                backend,
                ..
            }) => {
                let buffer = bytemuck::cast_slice_mut(workspace);
                let challenge = kkw::Challenge::expand(params, *backend, header, buffer);
                params.check_response(&circuit.layout(), challenge, response)
            }
        }
    }

    /// Does all of a verification that does not depend on the message.
    ///
    /// # Panics
    /// If the workspace is too short.
    pub fn begin_verify<'p>(
        &self,
        proof: &'p [u8],
        binding: Binding<'_>,
        workspace: &mut [u64],
    ) -> Result<Verification<'p>, Rejection> {
        let (buffer, workspace) = workspace.split_at_mut(self.challenge_words());
        let (header, salt, response) = self.split(proof)?;
        let mut sponge = self.sponge(binding);
        let expected = match self {
            Self::Zkbpp(engine) => {
                let challenge = zkbpp::Challenge::parse(&engine.params, header)?;
                let opening = zkbpp::Opening {
                    salt,
                    challenge,
                    response,
                };
                zkbpp::reconstruct(engine, opening, workspace, &mut sponge)?;
                Expected::Challenge(challenge, engine.params, engine.backend)
            }
            Self::Kkw(engine) => {
                let buffer = bytemuck::cast_slice_mut(buffer);
                let challenge =
                    kkw::Challenge::expand(&engine.params, engine.backend, header, buffer);
                let opening = kkw::Opening {
                    salt,
                    challenge,
                    response,
                };
                kkw::reconstruct(engine, opening, workspace, &mut sponge)?;
                Expected::Digest(header)
            }
        };
        self.bind(&mut sponge, binding, salt);
        Ok(Verification { sponge, expected })
    }

    /// See [`kkw::discloses_input`]. No proof of ZKB++ does, nor one that is badly encoded.
    #[cfg(feature = "alloc")]
    pub(crate) fn discloses_input(
        &self,
        proof: &[u8],
        zeros: &Witness<'_>,
        workspace: &mut [u64],
    ) -> bool {
        let (Self::Kkw(engine), Ok((header, salt, response))) = (self, self.split(proof)) else {
            return false;
        };
        let (buffer, workspace) = workspace.split_at_mut(self.challenge_words());
        let (params, buffer) = (&engine.params, bytemuck::cast_slice_mut(buffer));
        let challenge = kkw::Challenge::expand(params, engine.backend, header, buffer);
        let opening = kkw::Opening {
            salt,
            challenge,
            response,
        };
        let encoding = params.check_response(&engine.circuit.layout(), challenge, response);
        encoding.is_ok() && kkw::discloses_input(engine, opening, zeros, workspace)
    }

    fn challenge_len(&self) -> usize {
        match self {
            Self::Zkbpp(engine) => zkbpp::Challenge::encoded_len(&engine.params),
            Self::Kkw(engine) => engine.params.digest_len,
        }
    }

    fn split<'p>(&self, proof: &'p [u8]) -> Result<(&'p [u8], &'p Salt, &'p [u8]), Rejection> {
        let (header, rest) = proof
            .split_at_checked(self.challenge_len())
            .ok_or(Rejection::TooShort)?;
        let (salt, response) = rest.split_first_chunk().ok_or(Rejection::TooShort)?;
        Ok((header, salt, response))
    }

    /// The challenge's sponge, ready for the first move.
    fn sponge(&self, binding: Binding<'_>) -> Sponge {
        let (mut sponge, prefix) = match self {
            Self::Zkbpp(engine) => (engine.params.hash.sponge(engine.backend), prefix::CHALLENGE),
            Self::Kkw(engine) => (engine.params.hash.sponge(engine.backend), &[][..]),
        };
        sponge.absorb(binding.domain).absorb(prefix);
        sponge
    }

    fn bind(&self, sponge: &mut Sponge, binding: Binding<'_>, salt: &Salt) {
        match self {
            Self::Zkbpp(_) => sponge.absorb(binding.statement).absorb(salt),
            Self::Kkw(_) => sponge.absorb(salt).absorb(binding.statement),
        };
    }
}

/// A verification that lacks only the message. Nothing is verified until [`finish`](Self::finish).
#[derive(Clone)]
#[must_use = "nothing is verified until `finish` succeeds"]
pub struct Verification<'a> {
    sponge: Sponge,
    expected: Expected<'a>,
}

#[derive(Clone)]
enum Expected<'a> {
    Challenge(zkbpp::Challenge<'a>, zkbpp::Params, Backend),
    Digest(&'a [u8]),
}

impl Verification<'_> {
    /// Appends to the message.
    pub fn update(&mut self, bytes: &[u8]) {
        self.sponge.absorb(bytes);
    }

    /// Succeeds if the signature is valid for the message given so far.
    pub fn finish(self) -> Result<(), Error> {
        let mut digest = [0; MAX_DIGEST_LEN];
        self.sponge.finish().squeeze(&mut digest);
        let is_valid = match self.expected {
            Expected::Challenge(challenge, params, backend) => {
                challenge.matches(&params, backend, &digest[..params.digest_len])
            }
            Expected::Digest(expected) => *expected == digest[..expected.len()],
        };
        is_valid.then_some(()).ok_or(Rejection::Challenge.into())
    }
}
