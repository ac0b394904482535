//! Empty on purpose. Its manifest says why.
