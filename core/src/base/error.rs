//! Why a call has no answer.

use std::collections::TryReserveError;
use std::ffi::CStr;
use std::fmt;

/// The result of any call that can fail or find that there is no answer.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The classes of [`Error`]. Each is one status of the C ABI.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Proved: there is no way.
    Unreachable,
    /// Proved: there is no such tour.
    NoTour,
    /// The effort was spent or the query cancelled before any answer. Proves nothing.
    GaveUp,
    /// An argument makes no sense, such as a reversed rectangle or a wrong count.
    BadArgument,
    /// The text does not describe a piece.
    BadPiece,
    /// The text is not two 32-bit integers.
    BadPoint,
    /// A square is off the board.
    OutOfBounds,
    /// No wormhole has the given id.
    NoSuchWormhole,
    /// The call needs a bounded grid.
    NeedsBounds,
    /// The answer does not fit the [`Sink`](crate::Sink).
    BufferTooSmall,
    /// The input is past one of the [`limits`](crate::limits).
    TooLarge,
    /// The allocator refused.
    OutOfMemory,
    /// This query cannot honour one of the rules in force.
    Unsupported,
    /// The bytes are not a whole saved grid that this version knows.
    BadData,
}

/// A kind and a reason in words. The words are static, so that failing needs no memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    reason: &'static CStr,
}

impl Error {
    pub(crate) const OUT_OF_MEMORY: Self = Self::new(ErrorKind::OutOfMemory, c"out of memory");

    /// An error of this kind. `reason` should be UTF-8.
    pub const fn new(kind: ErrorKind, reason: &'static CStr) -> Self {
        Self { kind, reason }
    }

    /// What went wrong, for a program.
    pub const fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What went wrong, for a person. The wording may change between versions.
    pub const fn reason(&self) -> &'static CStr {
        self.reason
    }
}

impl ErrorKind {
    /// Fails with this kind and the given reason.
    pub(crate) const fn because<T>(self, reason: &'static CStr) -> Result<T> {
        Err(Error::new(self, reason))
    }
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::OUT_OF_MEMORY
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.reason.to_str().map_err(|_| fmt::Error)?)
    }
}

impl std::error::Error for Error {}
