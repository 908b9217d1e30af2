//! Proving and verifying.
//!
//! A proof is a header and then what the engine writes. The header and the digest of the statement
//! enter both the coins and the challenge, each after a tag of its own.

use std::fmt;

use picnic_signatures::hazmat::kernels::{Squeezer, secret};
use picnic_signatures::hazmat::{self, Binding, Engine, Witness};
use picnic_signatures::{Backend, Hedge, Options};
use zeroize::Zeroizing;

use crate::evaluation::Evaluation;
use crate::hashing::{tag, tagged_sponge};
use crate::memory::{self, zeroed};
use crate::parameters::HEADER_LEN;
use crate::plan::Planner;
use crate::{Circuit, Error, Level, Parameters, Rejection, Statement, value};

/// The value of an input, and whether the verifier gets it.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    /// A value that the proof hides.
    Secret(&'a [u8]),
    /// A value that is part of the statement.
    Public(&'a [u8]),
}

/// What a prover sends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    /// The outputs of the circuit. They are public, and so is all that they say about the secrets.
    pub outputs: Vec<Vec<u8>>,
    /// The proof itself. It contains no part of its statement.
    pub bytes: Vec<u8>,
}

impl Circuit {
    /// Evaluates the circuit, and proves knowledge of the secret inputs that give its outputs.
    ///
    /// Fresh randomness from the operating system is mixed in. See [`Statement::new`] for `context`.
    pub fn prove(
        &self,
        inputs: &[Input<'_>],
        context: &[u8],
        parameters: Parameters,
    ) -> Result<Proof, Error> {
        self.prove_with(
            inputs,
            context,
            parameters,
            &Hedge::system()?,
            &Options::new(),
        )
    }

    /// As [`prove`](Self::prove), with this randomness and these options.
    ///
    /// With [`Hedge::deterministic`], a proof is a function of the secrets. **Whoever can guess them
    /// can then confirm the guess**, which matters if several secrets fit the statement.
    pub fn prove_with(
        &self,
        inputs: &[Input<'_>],
        context: &[u8],
        parameters: Parameters,
        hedge: &Hedge,
        options: &Options,
    ) -> Result<Proof, Error> {
        let result = Knowledge::new(self, inputs).and_then(|mut knowledge| {
            let mut outputs = std::mem::take(&mut knowledge.evaluation.outputs);
            outputs
                .iter_mut()
                .for_each(|output| secret::declassify(&mut output[..]));
            let public = memory::collect(inputs.iter().map(Input::public))?;
            let statement = Statement::new(self, &public, &outputs, context)?;
            let bytes = knowledge.prove(&statement, parameters, hedge, options)?;
            Ok(Proof { outputs, bytes })
        });
        secret::wipe_stack_by::<{ secret::ANY_STACK }>();
        result
    }
}

impl Statement<'_> {
    /// Checks a proof of any system whose level is `least` or higher, and returns which it has.
    pub fn verify(&self, proof: &[u8], least: Level) -> Result<Parameters, Error> {
        self.verify_with(proof, least, &Options::new())
    }

    /// As [`verify`](Self::verify), with these options.
    pub fn verify_with(
        &self,
        proof: &[u8],
        least: Level,
        options: &Options,
    ) -> Result<Parameters, Error> {
        let (parameters, body) = Parameters::split(proof)?;
        if parameters.level < least {
            let actual = parameters.level;
            return Err(Rejection::Level { actual, least }.into());
        }
        let planner = Planner::new(self, parameters, options.resolve_backend()?);
        let engine = planner.engine(options);

        // Bytes that cannot be a proof are refused before the workspace is allocated for them.
        let encoding = engine.check_encoding(body, &mut zeroed(engine.challenge_words())?);
        encoding.map_err(Rejection::from)?;
        let mut workspace = zeroed(engine.verifier_workspace_len())?;
        let domain = domain(parameters);
        let verification = engine.begin_verify(body, self.binding(&domain), &mut workspace);
        verification.map_err(Rejection::from)?.finish()?;
        Ok(parameters)
    }

    /// The bytes in the longest proof of any system and level: as much as a verifier need read.
    pub fn max_proof_len(&self) -> usize {
        let len = |parameters| {
            let planner = Planner::new(self, parameters, Backend::PORTABLE);
            planner.engine(&Options::new()).max_proof_len()
        };
        HEADER_LEN + Parameters::all().map(len).fold(0, usize::max)
    }

    fn binding<'b>(&'b self, domain: &'b [u8]) -> Binding<'b> {
        let statement = &self.digest;
        Binding { domain, statement }
    }
}

/// The secret inputs, and what follows from them.
struct Knowledge {
    secret: Zeroizing<Vec<u64>>,
    evaluation: Evaluation,
}

impl Knowledge {
    /// Out of line, like `prove`, so that its frame is among those that are wiped.
    #[inline(never)]
    fn new(circuit: &Circuit, inputs: &[Input<'_>]) -> Result<Self, Error> {
        let values = memory::collect(inputs.iter().map(Input::value))?;
        let evaluation = Evaluation::new(circuit, &values)?;
        let secrets = inputs.iter().zip(circuit.input_widths());
        let secrets = secrets.filter(|(input, _)| input.public().is_none());
        let len = secrets.clone().map(|(_, width)| width).sum();
        let bits = secrets.flat_map(|(input, &width)| value::bits(input.value(), width));
        let secret = Zeroizing::new(value::pack(bits, len)?);
        Ok(Self { secret, evaluation })
    }

    #[inline(never)]
    fn prove(
        &self,
        statement: &Statement<'_>,
        parameters: Parameters,
        hedge: &Hedge,
        options: &Options,
    ) -> Result<Vec<u8>, Error> {
        let planner = Planner::new(statement, parameters, options.resolve_backend()?);
        let mut coins = self.coins(statement, parameters, hedge);
        let input = self.blinded(planner.blinder_words(), &mut coins)?;
        self.prove_from(
            &input,
            &coins,
            statement,
            parameters,
            planner.engine(options),
        )
    }

    /// The secret, followed by a blinder that is taken from the front of the coins.
    fn blinded(
        &self,
        blinder_words: usize,
        coins: &mut Squeezer,
    ) -> Result<Zeroizing<Vec<u64>>, Error> {
        let mut input = Zeroizing::new(zeroed(self.secret.len() + blinder_words)?);
        let (secret, blinder) = input.split_at_mut(self.secret.len());
        secret.copy_from_slice(&self.secret);
        for word in blinder {
            let mut bytes = [0; 8];
            coins.squeeze(&mut bytes);
            *word = u64::from_be_bytes(bytes);
        }
        Ok(input)
    }

    fn prove_from(
        &self,
        input: &[u64],
        coins: &Squeezer,
        statement: &Statement<'_>,
        parameters: Parameters,
        engine: Engine<'_>,
    ) -> Result<Vec<u8>, Error> {
        let witness = Witness {
            input,
            wires: &self.evaluation.operands,
            gates: &self.evaluation.products,
        };
        let mut proof = zeroed(HEADER_LEN + engine.max_proof_len())?;
        let (header, body) = proof.split_at_mut(HEADER_LEN);
        header.copy_from_slice(&parameters.header());
        // The engine wipes its workspace.
        let len = engine.prove(
            witness,
            coins,
            statement.binding(&domain(parameters)),
            &mut |_| Ok(()),
            &mut zeroed(engine.workspace_len())?,
            body,
        )?;
        proof.truncate(HEADER_LEN + len);
        Ok(proof)
    }

    /// All that the challenge depends on is here too, so no coins ever meet two challenges.
    fn coins(&self, statement: &Statement<'_>, parameters: Parameters, hedge: &Hedge) -> Squeezer {
        let mut sponge = tagged_sponge("coins");
        sponge
            .absorb(&parameters.header())
            .absorb(&statement.digest);
        for word in &*self.secret {
            sponge.absorb(&word.to_be_bytes());
        }
        sponge.absorb(hazmat::hedge_bytes(hedge).map_or(&[], |bytes| bytes));
        sponge.finish()
    }
}

impl<'a> Input<'a> {
    fn value(&self) -> &'a [u8] {
        let (Self::Secret(value) | Self::Public(value)) = self;
        value
    }

    fn public(&self) -> Option<&'a [u8]> {
        matches!(self, Self::Public(_)).then(|| self.value())
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Secret(_) => f.write_str("Secret(..)"),
            Self::Public(value) => f.debug_tuple("Public").field(value).finish(),
        }
    }
}

fn domain(parameters: Parameters) -> Vec<u8> {
    [&tag("challenge")[..], &parameters.header()].concat()
}

#[cfg(test)]
mod tests;
