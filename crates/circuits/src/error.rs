//! What can go wrong. No error carries a secret.

use std::{fmt, io};

use crate::bristol::MAX_LINE_LEN;
use crate::{Level, MAX_PORT_BITS, MAX_WIRES};

/// Why an operation failed.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The proof is not valid for this statement.
    InvalidProof(Rejection),
    /// A text is not a circuit in Bristol Fashion.
    Parse {
        /// The line, counting from 1.
        line: u64,
        /// What is wrong with it.
        fault: Fault,
    },
    /// A [`Builder`](crate::Builder) was not given a valid circuit.
    Build(Fault),
    /// There is not one value for each input, or for each output.
    Count {
        /// Which of the two.
        port: Port,
        /// How many the circuit has.
        expected: usize,
        /// How many values were given.
        actual: usize,
    },
    /// A value has the wrong number of bytes, or a bit set beyond its width.
    Width {
        /// Whether it is an input or an output.
        port: Port,
        /// Its number, from 0.
        index: usize,
        /// The bits that it should have.
        width: usize,
    },
    /// The circuit has no input of this number.
    NoSuchInput(usize),
    /// This input is given two values.
    RepeatedInput(usize),
    /// This input is given no value.
    MissingInput(usize),
    /// A name is not that of a proof system.
    UnknownSystem,
    /// A number is not 1, 3 or 5.
    UnknownLevel,
    /// Memory could not be allocated.
    OutOfMemory {
        /// The size of the request.
        bytes: usize,
    },
    /// A circuit could not be read.
    Io(io::Error),
    /// The source of randomness failed, or `PICNIC_BACKEND` names no usable backend.
    Environment(picnic_signatures::Error),
}

/// An end of a circuit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Port {
    /// Its inputs.
    Input,
    /// Its outputs.
    Output,
}

/// What is wrong with a circuit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The line has a byte that is neither printable ASCII nor white space.
    Encoding,
    /// The line has a carriage return before its end.
    CarriageReturn,
    /// The line is longer than any gate needs to be.
    LineTooLong,
    /// The text ends before its three header lines do.
    Incomplete,
    /// The first line is not two numbers.
    Sizes,
    /// This field of the line, counting from 1, is not a decimal number below 2^64.
    Number(usize),
    /// There are more than [`MAX_WIRES`] wires or gates.
    TooManyWires,
    /// The inputs, or the outputs, have more than [`MAX_PORT_BITS`] bits.
    TooManyBits(Port),
    /// The line does not list as many widths as it announces.
    WidthCount(Port),
    /// An input or output has no bits.
    ZeroWidth(Port),
    /// There is no output.
    NoOutput,
    /// The inputs, or the outputs, have more bits than the circuit has wires.
    TooFewWires(Port),
    /// The text ends after this many gates, fewer than the header announces.
    TooFewGates(u64),
    /// The text goes on after this many gates, as many as the header announces.
    TooManyGates(u64),
    /// The line ends in a word that starts like this, which is not the name of a gate.
    UnknownGate(String),
    /// A gate does not have the form that is shown here.
    Arity(&'static str),
    /// This wire is beyond those that the header announces.
    NoSuchWire(u64),
    /// This wire is read before it is set.
    Unset(u64),
    /// This wire is set twice, or is an input that a gate sets.
    SetTwice(u64),
    /// This output wire is never set.
    UnsetOutput(u64),
    /// A wire comes from another builder.
    ForeignWire,
    /// A circuit is [called](crate::Builder::call) with inputs of the wrong number or widths.
    Call,
}

/// Why a proof is not valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rejection {
    /// It does not start as proofs do.
    NotAProof,
    /// It has this version of the format, which is not known here.
    Version(u8),
    /// It names no known system or level.
    Parameters,
    /// It was made for a lower level than the verifier accepts.
    Level {
        /// Its level.
        actual: Level,
        /// The least level that is accepted.
        least: Level,
    },
    /// Its length or padding is not that of a proof for this circuit and these secret inputs.
    Encoding,
    /// It is well formed, but does not prove this statement.
    Mismatch,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InvalidProof(rejection) => write!(f, "invalid proof: {rejection}"),
            Self::Parse { line, fault } => write!(f, "line {line}: {fault}"),
            Self::Build(fault) => fault.fmt(f),
            Self::Count {
                port,
                expected,
                actual,
            } => write!(f, "the circuit has {expected} {port}(s), not {actual}"),
            Self::Width { port, index, width } => write!(
                f,
                "{port} {index} must be a number of at most {width} bits in exactly {} byte(s)",
                width.div_ceil(8)
            ),
            Self::NoSuchInput(index) => {
                write!(f, "the circuit has no input {index} (they count from 0)")
            }
            Self::RepeatedInput(index) => write!(f, "input {index} is given twice"),
            Self::MissingInput(index) => write!(f, "input {index} is given no value"),
            Self::UnknownSystem => f.write_str("the system must be zkbpp, zkbpp-unruh or kkw"),
            Self::UnknownLevel => f.write_str("the level must be 1, 3 or 5"),
            Self::OutOfMemory { bytes } => write!(f, "there is no memory for {bytes} bytes"),
            Self::Io(error) => error.fmt(f),
            Self::Environment(error) => error.fmt(f),
        }
    }
}

impl fmt::Display for Port {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Input => "input",
            Self::Output => "output",
        })
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Encoding => {
                f.write_str("not ASCII text (unpack a compressed file; save UTF-16 as UTF-8)")
            }
            Self::CarriageReturn => f.write_str("lines must end in LF or CRLF, not in CR alone"),
            Self::LineTooLong => write!(f, "longer than the limit of {MAX_LINE_LEN} bytes"),
            Self::Incomplete => f.write_str("the text ends before the three header lines do"),
            Self::Sizes => f.write_str("expected two numbers: the gates and the wires"),
            Self::Number(field) => write!(f, "field {field} is not a decimal number below 2^64"),
            Self::TooManyWires => write!(f, "more than the limit of {MAX_WIRES} gates or wires"),
            Self::TooManyBits(port) => {
                write!(f, "more than the limit of {MAX_PORT_BITS} {port} bits")
            }
            Self::WidthCount(port) => write!(
                f,
                "expected the number of {port}s and then that many widths \
                 (the older Bristol format, which has one such line, is not read)"
            ),
            Self::ZeroWidth(port) => write!(f, "an {port} has no bits"),
            Self::NoOutput => f.write_str("the circuit has no output"),
            Self::TooFewWires(port) => {
                write!(f, "the {port}s have more bits than the circuit has wires")
            }
            Self::TooFewGates(count) => write!(
                f,
                "announces more gates than the {count} that follow (is the file cut short?)"
            ),
            Self::TooManyGates(count) => {
                write!(f, "the text goes on after the {count} announced gate(s)")
            }
            Self::UnknownGate(name) => write!(
                f,
                "unknown gate {name:?}: expected XOR, AND, INV, EQ, EQW or MAND"
            ),
            Self::Arity(form) => write!(f, "this gate must have the form \"{form}\""),
            Self::NoSuchWire(wire) => write!(f, "wire {wire} is beyond the announced wires"),
            Self::Unset(wire) => write!(f, "wire {wire} is read before it is set"),
            Self::SetTwice(wire) => write!(f, "wire {wire} is set twice"),
            Self::UnsetOutput(wire) => write!(
                f,
                "the outputs are the last of the announced wires, but no gate sets wire {wire}"
            ),
            Self::ForeignWire => f.write_str("a wire comes from another builder"),
            Self::Call => f.write_str("a called circuit has other input widths than it is given"),
        }
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAProof => f.write_str("it does not start as a Picnic circuit proof does"),
            Self::Version(version) => write!(f, "it has the unknown format version {version}"),
            Self::Parameters => f.write_str("it names an unknown system or level"),
            Self::Level { actual, least } => {
                write!(f, "it has level {actual}, but level {least} is required")
            }
            Self::Encoding => {
                f.write_str("it is damaged, or is for another circuit or other secret inputs")
            }
            Self::Mismatch => {
                f.write_str("it does not match this circuit, public inputs, outputs and context")
            }
        }
    }
}

impl std::error::Error for Error {}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Build(fault)
    }
}

impl From<Rejection> for Error {
    fn from(rejection: Rejection) -> Self {
        Self::InvalidProof(rejection)
    }
}

impl From<picnic_signatures::Rejection> for Rejection {
    fn from(rejection: picnic_signatures::Rejection) -> Self {
        use picnic_signatures::Rejection::{Challenge, Output};
        match rejection {
            Output | Challenge => Self::Mismatch,
            _ => Self::Encoding,
        }
    }
}

impl From<picnic_signatures::Error> for Error {
    fn from(error: picnic_signatures::Error) -> Self {
        match error {
            picnic_signatures::Error::InvalidSignature(why) => Self::InvalidProof(why.into()),
            other => Self::Environment(other),
        }
    }
}
