//! How a call ends without an answer, and what the script then gets.

use godot::global::{Error, PrintLevel, PrintRecord, PrintSource, print_custom};
use godot::meta::Element;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use leapgrid_core::ErrorKind;
use std::collections::TryReserveError;

pub type Result<T = (), E = Failure> = std::result::Result<T, E>;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Status {
    Error = -1,
    #[default]
    Ok,
    Unreachable,
    NoTour,
    GaveUp,
    Partial,
    Unproved,
}

impl GodotConvert for Status {
    type Via = i64;

    fn godot_shape() -> GodotShape {
        GodotShape::Enum {
            variant_type: VariantType::INT,
            enumerators: Vec::new().into(),
            godot_name: Some("LeapGrid.Status".into()),
            is_bitfield: false,
        }
    }
}

impl ToGodot for Status {
    type Pass = ByValue;

    fn to_godot(&self) -> i64 {
        *self as i64
    }
}

/// An error, or a query that has ended with no answer, such as one that found no path.
pub struct Failure {
    pub status: Status,
    pub code: Error,
    pub message: String,
}

impl Failure {
    pub fn new(code: Error, message: impl Into<String>) -> Self {
        Self { status: Status::Error, code, message: message.into() }
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(Error::ERR_INVALID_PARAMETER, message)
    }

    pub fn out_of_range(message: impl Into<String>) -> Self {
        Self::new(Error::ERR_PARAMETER_RANGE_ERROR, message)
    }

    fn of_kind(kind: ErrorKind, message: String) -> Self {
        use ErrorKind as Kind;
        let (status, code) = match kind {
            Kind::Unreachable => (Status::Unreachable, Error::FAILED),
            Kind::NoTour => (Status::NoTour, Error::FAILED),
            Kind::GaveUp => (Status::GaveUp, Error::ERR_TIMEOUT),
            Kind::OutOfBounds | Kind::TooLarge => (Status::Error, Error::ERR_PARAMETER_RANGE_ERROR),
            Kind::NoSuchWormhole => (Status::Error, Error::ERR_DOES_NOT_EXIST),
            Kind::NeedsBounds | Kind::Unsupported => (Status::Error, Error::ERR_UNAVAILABLE),
            Kind::OutOfMemory | Kind::BufferTooSmall => (Status::Error, Error::ERR_OUT_OF_MEMORY),
            Kind::BadData => (Status::Error, Error::ERR_INVALID_DATA),
            _ => (Status::Error, Error::ERR_INVALID_PARAMETER),
        };
        Self { status, code, message }
    }

    fn log(&self, method: &str) {
        print_custom(PrintRecord {
            level: PrintLevel::Error,
            message: &format!("leapgrid: {method}: {}", self.message),
            rationale: None,
            source: Some(PrintSource { function: method, file: "leapgrid", line: 0 }),
            editor_notify: false,
        });
    }
}

impl From<leapgrid_core::Error> for Failure {
    fn from(error: leapgrid_core::Error) -> Self {
        Self::of_kind(error.kind(), error.to_string())
    }
}

impl From<TryReserveError> for Failure {
    fn from(error: TryReserveError) -> Self {
        leapgrid_core::Error::from(error).into()
    }
}

pub fn require(holds: bool, otherwise: &str) -> Result {
    if holds { Ok(()) } else { Err(Failure::invalid(otherwise)) }
}

/// Runs the body of a method, which has given up its locks by the time that an error is logged.
pub fn reported<T: Fallback>(method: &str, body: impl FnOnce() -> Result<T>) -> T {
    body().unwrap_or_else(|failure| {
        if failure.status == Status::Error {
            failure.log(method);
        }
        T::fallback(failure.code)
    })
}

/// What a method returns in place of an answer.
pub trait Fallback {
    fn fallback(code: Error) -> Self;
}

impl Fallback for Error {
    fn fallback(code: Error) -> Self {
        code
    }
}

macro_rules! fallbacks {
    ($([$($generics:tt)*] $type:ty = $value:expr;)*) => {$(
        impl<$($generics)*> Fallback for $type {
            fn fallback(_: Error) -> Self {
                $value
            }
        }
    )*};
}

fallbacks! {
    [] i64 = -1;
    [] f64 = -1.0;
    [] bool = false;
    [] Vector2i = Vector2i::ZERO;
    [] Rect2i = Rect2i::default();
    [] PackedByteArray = Self::new();
    [] PackedInt64Array = Self::new();
    [T] Option<T> = None;
    [T: Element] Array<T> = Self::new();
    [K: Element, V: Element] Dictionary<K, V> = Self::new();
}
