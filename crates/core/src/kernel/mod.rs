//! The inner loops. They use no fused multiply-add, so every platform gets the same bits.

mod exponential;
mod nearest;
mod product;
mod transfer;

pub use exponential::exp;
pub use nearest::{move_towards, nearest, nearest_by_elimination, runner_up, squared_distances};
pub use product::{Block, Pair, Strided, multiply};
pub use transfer::Transfer;
