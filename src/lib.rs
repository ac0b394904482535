//! Kernel methods.
