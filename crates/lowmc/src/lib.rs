//! Generates LowMC instances and the reduced forms that picnic-signatures evaluates.
