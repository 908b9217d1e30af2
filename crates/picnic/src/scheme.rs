//! A Picnic signature: a proof of knowledge of a LowMC key, bound to a message.

use picnic_kernels::{Backend, Sponge, secret};
use subtle::{Choice, ConstantTimeEq};

use crate::circuit::Witness;
use crate::coins::CoinSource;
use crate::hash::Hash;
use crate::lowmc::{BackwardMasks, Cipher, MaskTables, Statement};
use crate::proof::{Binding, Engine, Verification};
#[cfg(feature = "alloc")]
use crate::workspace::with_workspace;
use crate::workspace::{Plan, Wiped};
use crate::{Error, Options, Rejection, Rereadable, kkw, zkbpp};

/// A cipher and a proof system. Keys here are bare fields, without an id: `k || C || p` and `C || p`.
#[derive(Clone, Copy)]
pub struct Scheme<'a> {
    /// The one-way function.
    pub cipher: Cipher<'a>,
    /// The proof system.
    pub system: System<'a>,
}

/// A proof system for LowMC.
#[derive(Clone, Copy)]
pub enum System<'a> {
    /// ZKB++.
    Zkbpp(zkbpp::Params),
    /// KKW with Picnic3's masks, which needs full S-box layers.
    Kkw(kkw::Params, MaskTables<'a>),
}

impl Scheme<'_> {
    /// The bytes in the longest signature.
    pub const fn max_signature_len(&self) -> usize {
        crate::hash::SALT_LEN
            + match &self.system {
                System::Zkbpp(params) => {
                    zkbpp::Challenge::encoded_len(params)
                        + params.max_response_len(self.cipher.shape())
                }
                System::Kkw(params, _) => {
                    params.digest_len
                        + params.max_response_len(&BackwardMasks::layout_of(&self.cipher))
                }
            }
    }

    /// The words of workspace that signing needs.
    pub fn workspace_len(&self, options: &Options) -> usize {
        let proof = self.with_sizes(options, |engine| engine.workspace_len());
        self.cipher.statement_len() + self.cipher.evaluation_len() + proof
    }

    /// The words of workspace that verifying needs, which are no more.
    pub fn verifier_workspace_len(&self, options: &Options) -> usize {
        self.cipher.statement_len()
            + self.with_sizes(options, |engine| engine.verifier_workspace_len())
    }

    /// Writes a signature to the front of `out`, and returns its length. On failure, `out` is as it was.
    ///
    /// The parts of `hedge` end the input of the coins. With none, signing is deterministic.
    pub fn sign(
        &self,
        private_key: &[u8],
        mut message: impl Rereadable,
        hedge: &[&[u8]],
        options: &Options,
        workspace: &mut [u64],
        out: &mut [u8],
    ) -> Result<usize, Error> {
        let result = self.sign_dyn(private_key, &mut message, hedge, options, workspace, out);
        if !options.is_low_memory() {
            secret::wipe_stack();
        }
        result
    }

    /// Out of line, so that its frame is among those that `sign` wipes.
    #[inline(never)]
    fn sign_dyn(
        &self,
        private_key: &[u8],
        message: &mut dyn Rereadable,
        hedge: &[&[u8]],
        options: &Options,
        workspace: &mut [u64],
        out: &mut [u8],
    ) -> Result<usize, Error> {
        let backend = options.resolve_backend()?;
        check_workspace(workspace, self.workspace_len(options))?;
        let needed = self.max_signature_len();
        if out.len() < needed {
            return Err(Error::BufferTooSmall { needed });
        }
        let (key, public_key) = private_key.split_at(self.cipher.block_len());
        let (statement, workspace) = workspace.split_at_mut(self.cipher.statement_len());
        let (evaluation, workspace) = workspace.split_at_mut(self.cipher.evaluation_len());
        let (mut statement, mut evaluation) = (Wiped(statement), Wiped(evaluation));
        let statement = self.statement(backend, public_key, &mut statement);
        let witness = checked_witness(&statement, backend, key, &mut evaluation)?;

        let source = CoinSource {
            hash: self.hash(),
            backend,
            key,
            public_key,
            block_bits: self.cipher.block_bits,
            hedge,
        };
        let coins = source.first_pass(message)?;
        let mut second_pass = |challenge: &mut Sponge| {
            source.second_pass(&coins, message, &mut |bytes| _ = challenge.absorb(bytes))
        };
        self.with_engine(statement, backend, options, |engine| {
            engine.prove(
                witness,
                &coins,
                binding(public_key),
                &mut second_pass,
                workspace,
                out,
            )
        })
    }

    /// Does all of a verification that does not depend on the message.
    pub fn begin_verify<'s>(
        &self,
        public_key: &[u8],
        signature: &'s [u8],
        options: &Options,
        workspace: &mut [u64],
    ) -> Result<Verification<'s>, Error> {
        let backend = options.resolve_backend()?;
        check_workspace(workspace, self.verifier_workspace_len(options))?;
        let (statement, workspace) = workspace.split_at_mut(self.cipher.statement_len());
        let statement = self.statement(backend, public_key, statement);
        self.with_engine(statement, backend, options, |engine| {
            Ok(engine.begin_verify(signature, binding(public_key), workspace)?)
        })
    }

    /// See [`Engine::check_encoding`].
    pub fn check_encoding(&self, signature: &[u8], workspace: &mut [u64]) -> Result<(), Rejection> {
        self.with_sizes(&Options::new(), |engine| {
            engine.check_encoding(signature, workspace)
        })
    }

    /// See [`ParameterSet::signature_discloses_key`](crate::ParameterSet::signature_discloses_key).
    #[cfg(feature = "alloc")]
    pub(crate) fn discloses_key(&self, signature: &[u8]) -> bool {
        let zeros = alloc::vec![0; self.cipher.evaluation_len()];
        let zeros = Witness {
            input: &zeros,
            wires: &zeros,
            gates: &zeros,
        };
        self.with_sizes(&Options::new(), |engine| {
            with_workspace(engine.verifier_workspace_len(), |workspace| {
                engine.discloses_input(signature, &zeros, workspace)
            })
        })
    }

    /// The hash function.
    pub const fn hash(&self) -> &'static dyn Hash {
        match self.system {
            System::Zkbpp(params) => params.hash,
            System::Kkw(params, _) => params.hash,
        }
    }

    /// The bytes in a seed, `S`.
    pub const fn seed_len(&self) -> usize {
        match self.system {
            System::Zkbpp(params) => params.seed_len,
            System::Kkw(params, _) => params.seed_len,
        }
    }

    /// The claim that a public key makes, in [`Cipher::statement_len`] words of `memory`.
    pub fn statement<'m>(
        &'m self,
        backend: Backend,
        public_key: &[u8],
        memory: &'m mut [u64],
    ) -> Statement<'m> {
        let (ciphertext, plaintext) = public_key.split_at(self.cipher.block_len());
        self.cipher
            .statement(backend, plaintext, ciphertext, memory)
    }

    /// Lends an engine without a public key, which is enough for its sizes and its masks.
    fn with_sizes<T>(&self, options: &Options, using: impl FnOnce(Engine<'_>) -> T) -> T {
        let statement = Statement {
            cipher: &self.cipher,
            start: &[],
            ciphertext: &[],
        };
        self.with_engine(statement, Backend::PORTABLE, options, using)
    }

    /// Lends the engine that proves a statement about this scheme's cipher.
    pub fn with_engine<T>(
        &self,
        statement: Statement<'_>,
        backend: Backend,
        options: &Options,
        using: impl FnOnce(Engine<'_>) -> T,
    ) -> T {
        let plan = self.plan(options);
        let masked;
        using(match self.system {
            System::Zkbpp(params) => Engine::Zkbpp(zkbpp::Engine {
                params,
                circuit: &statement,
                backend,
                plan,
            }),
            System::Kkw(params, tables) => {
                masked = BackwardMasks { statement, tables };
                Engine::Kkw(kkw::Engine {
                    params,
                    circuit: &masked,
                    backend,
                    plan,
                })
            }
        })
    }

    /// How these options cut up the work.
    pub fn plan(&self, options: &Options) -> Plan {
        let keep = !options.is_low_memory();
        let width = match (self.system, keep) {
            // Whole vectors of eight lanes, and of the seven that a rider leaves.
            (System::Zkbpp(_), true) => 56,
            (System::Zkbpp(_), false) => 2,
            (System::Kkw(..), true) => 32,
            (System::Kkw(..), false) => 1,
        };
        Plan {
            width,
            keep,
            workers: options.workers(),
        }
    }
}

/// Evaluates the cipher, and fails unless the key takes the plaintext to the ciphertext.
pub fn checked_witness<'m>(
    statement: &Statement<'_>,
    backend: Backend,
    key: &[u8],
    memory: &'m mut [u64],
) -> Result<Witness<'m>, Error> {
    let (witness, output) = statement.evaluate(backend, key, memory);
    let words = statement.ciphertext.iter().enumerate();
    let difference = words.fold(0, |bits, (i, word)| bits | word ^ output.word(0, i));
    reveal(difference.ct_eq(&0))
        .then_some(witness)
        .ok_or(Error::KeyMismatch)
}

/// Makes the result of a comparison of secrets public.
pub(crate) fn reveal(choice: Choice) -> bool {
    let mut bit = choice.unwrap_u8();
    secret::declassify(&mut bit);
    bit == 1
}

fn binding(public_key: &[u8]) -> Binding<'_> {
    Binding {
        domain: &[],
        statement: public_key,
    }
}

fn check_workspace(workspace: &[u64], needed: usize) -> Result<(), Error> {
    (workspace.len() >= needed)
        .then_some(())
        .ok_or(Error::WorkspaceTooSmall { needed })
}
