//! A long calculation, written straight through as an `async` function, and done a piece at a time.

use std::{
    cell::{Cell, OnceCell, RefCell},
    future::poll_fn,
    pin::Pin,
    rc::Rc,
    task::{Context, Poll, Waker},
};

/// Counts a calculation's work, and pauses it after each piece.
#[derive(Clone, Default)]
pub struct Pace(Rc<Cell<u64>>);

impl Pace {
    /// Estimated nanoseconds in a piece.
    pub const PIECE: u64 = 200_000;

    pub async fn spend(&self, nanoseconds: usize) {
        self.0.set(self.0.get() + nanoseconds as u64);
        while self.0.get() >= Self::PIECE {
            self.0.set(self.0.get() - Self::PIECE);
            let mut has_paused = false;
            poll_fn(|_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }).await;
        }
    }
}

/// Clones share the work, but each sees the outcome only once it has asked for all the pieces itself. So a model that
/// holds one replays the same from any checkpoint.
pub struct Task<Outcome> {
    shared: Rc<Shared<Outcome>>,
    pieces: u64,
}

struct Shared<Outcome> {
    work: RefCell<Pin<Box<dyn Future<Output = Outcome>>>>,
    pieces: Cell<u64>,
    outcome: OnceCell<Outcome>,
}

impl<Outcome> Clone for Task<Outcome> {
    fn clone(&self) -> Self {
        Self { shared: self.shared.clone(), pieces: self.pieces }
    }
}

impl<Outcome: 'static> Task<Outcome> {
    pub fn new(work: impl AsyncFnOnce(&Pace) -> Outcome + 'static) -> Self {
        let work = Box::pin(async move { work(&Pace::default()).await });
        let shared = Shared { work: RefCell::new(work), pieces: Cell::new(0), outcome: OnceCell::new() };
        Self { shared: Rc::new(shared), pieces: 0 }
    }

    /// Does one piece.
    pub fn advance(&mut self) {
        self.pieces += 1;
        let Shared { work, pieces, outcome } = &*self.shared;
        if outcome.get().is_none() && pieces.get() < self.pieces {
            pieces.set(self.pieces);
            if let Poll::Ready(found) = work.borrow_mut().as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                outcome.get_or_init(|| found);
            }
        }
    }

    pub fn has_begun(&self) -> bool {
        self.pieces > 0
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.shared.outcome.get().filter(|_| self.pieces >= self.shared.pieces.get())
    }
}
