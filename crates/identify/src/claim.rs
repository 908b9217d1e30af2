//! The claim to know a key, as a circuit that the three moves of either proof system can run on.

use picnic_signatures::Rejection;
use picnic_signatures::hazmat::kernels::{Sponge, Squeezer};
use picnic_signatures::hazmat::lowmc::{BackwardMasks, Statement};
use picnic_signatures::hazmat::{Engine, Salt, System, Witness, kkw, zkbpp};
use self_cell::{MutBorrow, self_cell};

use crate::message::Challenge;
use crate::run::Run;

self_cell!(
    /// A run with its circuit, which outlives the call that made it.
    pub(crate) struct Claim {
        owner: Storage,
        #[covariant]
        dependent: Circuit,
    }
);

pub(crate) struct Storage {
    run: Run,
    statement: MutBorrow<Vec<u64>>,
}

pub(crate) enum Circuit<'a> {
    Shared(zkbpp::Params, Statement<'a>),
    Masked(kkw::Params, BackwardMasks<'a>),
}

impl Claim {
    pub(crate) fn of(run: Run) -> Self {
        let statement = MutBorrow::new(vec![0; run.scheme.cipher.statement_len()]);
        Self::new(Storage { run, statement }, |Storage { run, statement }| {
            let blocks = &run.public_key.as_bytes()[1..];
            let statement = run
                .scheme
                .statement(run.backend, blocks, statement.borrow_mut());
            match run.scheme.system {
                System::Zkbpp(params) => Circuit::Shared(params, statement),
                System::Kkw(params, tables) => {
                    Circuit::Masked(params, BackwardMasks { statement, tables })
                }
            }
        })
    }

    pub(crate) fn run(&self) -> &Run {
        &self.borrow_owner().run
    }

    pub(crate) fn statement(&self) -> &Statement<'_> {
        match self.borrow_dependent() {
            Circuit::Shared(_, statement) => statement,
            Circuit::Masked(_, masked) => &masked.statement,
        }
    }

    pub(crate) fn engine(&self) -> Engine<'_> {
        let run = self.run();
        let (backend, plan) = (run.backend, run.scheme.plan(&run.options));
        match *self.borrow_dependent() {
            Circuit::Shared(params, ref circuit) => Engine::Zkbpp(zkbpp::Engine {
                params,
                circuit,
                backend,
                plan,
            }),
            Circuit::Masked(params, ref circuit) => Engine::Kkw(kkw::Engine {
                params,
                circuit,
                backend,
                plan,
            }),
        }
    }

    /// Absorbs the first move that a response implies, which is yet to be compared with the prover's.
    pub(crate) fn reconstruct(
        &self,
        challenge: &Challenge,
        salt: &Salt,
        response: &[u8],
        sink: &mut Sponge,
    ) -> Result<(), Rejection> {
        let engine = self.engine();
        let mut workspace = vec![0; engine.verifier_workspace_len()];
        match engine {
            Engine::Zkbpp(engine) => with_zkbpp_challenge(&engine, challenge, |challenge| {
                let opening = zkbpp::Opening {
                    salt,
                    challenge,
                    response,
                };
                zkbpp::reconstruct(&engine, opening, &mut workspace, sink)
            }),
            Engine::Kkw(engine) => with_kkw_challenge(&engine, challenge, |challenge| {
                let opening = kkw::Opening {
                    salt,
                    challenge,
                    response,
                };
                kkw::reconstruct(&engine, opening, &mut workspace, sink)
            }),
        }
    }
}

/// A prover between its two moves.
pub(crate) enum Committed<'a> {
    Zkbpp(zkbpp::Engine<'a>, zkbpp::Prover<'a>),
    Kkw(kkw::Engine<'a>, kkw::Prover<'a>),
}

impl<'a> Committed<'a> {
    /// Makes the first move, into `sink`.
    pub(crate) fn new(
        engine: Engine<'a>,
        witness: Witness<'a>,
        coins: &'a Squeezer,
        workspace: &'a mut [u64],
        sink: &mut Sponge,
    ) -> Self {
        match engine {
            Engine::Zkbpp(engine) => {
                let prover = zkbpp::Prover::commit(engine, witness, coins, workspace, sink);
                Self::Zkbpp(engine, prover)
            }
            Engine::Kkw(engine) => {
                let prover = kkw::Prover::commit(engine, witness, coins, workspace, sink);
                Self::Kkw(engine, prover)
            }
        }
    }

    pub(crate) fn salt(&self) -> Salt {
        match self {
            Self::Zkbpp(_, prover) => *prover.salt(),
            Self::Kkw(_, prover) => *prover.salt(),
        }
    }

    /// Makes the third move.
    pub(crate) fn respond(self, challenge: &Challenge) -> Vec<u8> {
        match self {
            Self::Zkbpp(engine, prover) => with_zkbpp_challenge(&engine, challenge, |challenge| {
                let shape = engine.circuit.shape();
                let mut response = vec![0; engine.params.response_len(shape, challenge)];
                prover.respond(challenge, &mut response);
                response
            }),
            Self::Kkw(engine, prover) => with_kkw_challenge(&engine, challenge, |challenge| {
                let layout = engine.circuit.layout();
                let mut response = vec![0; engine.params.response_len(&layout, challenge)];
                prover.respond(challenge, &mut response);
                response
            }),
        }
    }
}

/// Expands the challenge as a signature's digest is expanded.
fn with_zkbpp_challenge<T>(
    engine: &zkbpp::Engine<'_>,
    challenge: &Challenge,
    using: impl FnOnce(zkbpp::Challenge<'_>) -> T,
) -> T {
    let (params, backend) = (&engine.params, engine.backend);
    let buffer = &mut vec![0; zkbpp::Challenge::encoded_len(params)];
    using(zkbpp::Challenge::expand(params, backend, challenge, buffer))
}

/// The same for KKW.
fn with_kkw_challenge<T>(
    engine: &kkw::Engine<'_>,
    challenge: &Challenge,
    using: impl FnOnce(kkw::Challenge<'_>) -> T,
) -> T {
    let (params, backend) = (&engine.params, engine.backend);
    let buffer = &mut vec![0; kkw::Challenge::buffer_len(params)];
    using(kkw::Challenge::expand(params, backend, challenge, buffer))
}
