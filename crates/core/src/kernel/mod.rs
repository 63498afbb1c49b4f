//! The inner loops. They use no fused multiply-add, so every platform gets the same bits.

mod exponential;
mod product;
mod transfer;

pub use exponential::exp;
pub use product::{Block, Pair, Strided, multiply};
pub use transfer::Transfer;
