//! The C ABI of leapgrid.
