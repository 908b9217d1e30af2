//! Making circuits in code.

use fastrand::Rng;
use picnic_circuits::{Builder, Error, Fault, MAX_PORT_BITS, Port, Wire};

use crate::sample::Sample;

fn fault<T>(result: Result<T, Error>) -> Fault {
    match result {
        Err(Error::Build(fault)) => fault,
        _ => panic!("the builder found no fault"),
    }
}

#[test]
fn gates_have_their_truth_tables() {
    let mut builder = Builder::new(&[3]).unwrap();
    let [a, b, c] = builder.input(0).unwrap().try_into().unwrap();
    let outputs = [
        builder.xor(a, b),
        builder.and(a, b),
        builder.or(a, b),
        builder.not(a),
        builder.select(a, b, c),
        builder.constant(true),
        builder.constant(false),
    ];
    let circuit = builder.build(&outputs.map(|wire| [wire])).unwrap();
    assert_eq!(circuit.and_count(), 3);
    for input in 0..8 {
        let [a, b, c] = [0, 1, 2].map(|bit| input >> bit & 1);
        let expected = [a ^ b, a & b, a | b, 1 - a, if a == 1 { b } else { c }, 1, 0];
        assert_eq!(circuit.evaluate(&[[input]]).unwrap().concat(), expected);
    }
}

#[test]
fn a_call_adds_a_copy_of_a_circuit() {
    let sample = Sample::new(&mut Rng::with_seed(1), [&[9, 70], &[70, 3]], 500);
    let build = |calls| {
        let mut builder = Builder::new(&[9, 70]).unwrap();
        let [first, second] = [0, 1].map(|index| builder.input(index).unwrap());
        let mut outputs = vec![second];
        for _ in 0..calls {
            outputs = builder
                .call(&sample.circuit, &[&first, &outputs[0]])
                .unwrap();
        }
        builder.build(&outputs).unwrap()
    };
    assert_eq!(build(1).digest(), sample.circuit.digest());
    let twice = sample
        .circuit
        .evaluate(&[&sample.inputs[0], &sample.outputs[0]]);
    assert_eq!(build(2).evaluate(&sample.inputs).unwrap(), twice.unwrap());
}

#[test]
fn misuse_is_an_error() {
    let new = || Builder::new(&[1]).unwrap();
    assert_eq!(fault(Builder::new(&[1, 0])), Fault::ZeroWidth(Port::Input));
    assert_eq!(
        fault(Builder::new(&[MAX_PORT_BITS, 1])),
        Fault::TooManyBits(Port::Input)
    );
    assert!(matches!(new().input(1), Err(Error::NoSuchInput(1))));
    assert_eq!(fault(new().build(&[[]])), Fault::ZeroWidth(Port::Output));
    assert_eq!(fault(new().build(&[] as &[[Wire; 1]])), Fault::NoOutput);

    let (mut builder, foreign) = (new(), new().input(0).unwrap());
    let two_bits = "0 2\n1 2\n1 2".parse().unwrap();
    assert_eq!(fault(builder.call(&two_bits, &[&foreign])), Fault::Call);
    let wire = builder.not(foreign[0]);
    assert_eq!(fault(builder.build(&[[wire]])), Fault::ForeignWire);
    assert_eq!(fault(new().build(&[foreign])), Fault::ForeignWire);
}
