//! Putting a statement on an engine, with as much memory as pays and no more than a budget.

use picnic_signatures::hazmat::{Engine, Plan, System, kkw, zkbpp};
use picnic_signatures::{Backend, Options};

use crate::masks::{self, ForwardMasks};
use crate::shares::{self, Shares};
use crate::{Parameters, Statement};

/// The words of workspace beyond which results are recomputed and batches narrowed: 512 MiB.
const BUDGET: usize = 1 << 26;

/// The lanes of the widest vector. Below this, a narrower batch would hash no faster.
const MIN_WIDTH: usize = 8;

/// A statement in the forms that the two systems take.
pub(crate) struct Planner<'a> {
    shares: Shares<'a>,
    masks: ForwardMasks<'a>,
    system: System<'static>,
    backend: Backend,
}

impl<'a> Planner<'a> {
    pub(crate) fn new(
        statement: &'a Statement<'a>,
        parameters: Parameters,
        backend: Backend,
    ) -> Self {
        let system = parameters.hazmat();
        let blinder_words = match system {
            // Each commitment has the seed of its own party, which hides it.
            System::Zkbpp(_) => 0,
            System::Kkw(params, _) => params.digest_len / 8,
        };
        Self {
            shares: Shares(statement),
            masks: ForwardMasks {
                statement,
                blinder_words,
            },
            system,
            backend,
        }
    }

    /// The random words that must follow the secret in a witness. See [`masks`].
    pub(crate) fn blinder_words(&self) -> usize {
        self.masks.blinder_words
    }

    /// The engine with the fastest plan that is within the budget, or else with the smallest.
    pub(crate) fn engine(&self, options: &Options) -> Engine<'_> {
        // Every plan holds the live wires once, so they are no reason to take a slower one.
        let wires = match self.system {
            System::Zkbpp(_) => zkbpp::Circuit::scratch_len(&self.shares, MIN_WIDTH),
            System::Kkw(..) => kkw::Circuit::scratch_len(&self.masks, MIN_WIDTH),
        };
        let budget = match options.is_low_memory() {
            true => 0,
            false => wires.saturating_add(BUDGET),
        };
        let mut engines = self.plans(options.workers()).map(|plan| self.with(plan));
        let fastest = engines.find(|engine| engine.workspace_len() <= budget);
        fastest.unwrap_or(self.with(Plan {
            width: MIN_WIDTH,
            keep: false,
            workers: 1,
        }))
    }

    /// A pass over the gates takes as long for one repetition as for a full batch, so width is the
    /// last thing to be given up.
    fn plans(&self, workers: usize) -> impl Iterator<Item = Plan> {
        let widest = match self.system {
            System::Zkbpp(params) => {
                let batches = params.repetitions.div_ceil(shares::MAX_WIDTH);
                params.repetitions.div_ceil(batches)
            }
            System::Kkw(..) => masks::MAX_WIDTH,
        };
        let widths = (0..).map(move |halvings| widest >> halvings);
        let widths = widths.take_while(|&width| width >= MIN_WIDTH);
        widths.flat_map(move |width| {
            let choices = [(workers, true), (workers, false), (1, true), (1, false)];
            choices.map(|(workers, keep)| Plan {
                width: width.next_multiple_of(MIN_WIDTH),
                keep,
                workers,
            })
        })
    }

    fn with(&self, plan: Plan) -> Engine<'_> {
        match self.system {
            System::Zkbpp(params) => Engine::Zkbpp(zkbpp::Engine {
                params,
                circuit: &self.shares,
                backend: self.backend,
                plan,
            }),
            System::Kkw(params, _) => Engine::Kkw(kkw::Engine {
                params,
                circuit: &self.masks,
                backend: self.backend,
                plan,
            }),
        }
    }
}
