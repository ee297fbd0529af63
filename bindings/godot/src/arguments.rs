//! What scripts pass. These types take whatever Godot lets through and are checked when they are
//! read, so that a fault is reported as any other, with the method's usual result for an error.

use crate::failure::{Failure, Result};
use godot::global::type_string;
use godot::meta::GodotImmutable;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use leapgrid_core::Piece;

/// A type of parameter that the editor shows as `$shown`, and that may be left out.
macro_rules! parameter {
    ($(#[$doc:meta])* $name:ident($held:ty) shown as $shown:ty = $default:expr) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $name(pub $held);

        impl Default for $name {
            fn default() -> Self {
                Self($default)
            }
        }

        impl GodotConvert for $name {
            type Via = $held;

            fn godot_shape() -> GodotShape {
                <$shown>::godot_shape()
            }
        }

        impl FromGodot for $name {
            fn try_from_godot(held: $held) -> Result<Self, ConvertError> {
                Ok(Self(held))
            }
        }

        impl ToGodot for $name {
            type Pass = ByValue;

            fn to_godot(&self) -> $held {
                self.0.clone()
            }
        }

        // SAFETY: the only default is null or read-only.
        unsafe impl GodotImmutable for $name {}
    };
}

parameter! {
    /// An array, typed or not, that should hold cells.
    Cells(AnyArray) shown as Array<Vector2i> =
        Array::<Vector2i>::new().into_read_only().upcast_any_array()
}

parameter! {
    /// A dictionary that should have a number for each of some cells.
    CellNumbers(AnyDictionary) shown as Dictionary<Vector2i, i64> =
        Dictionary::<Vector2i, i64>::new().into_read_only().upcast_any_dictionary()
}

parameter! {
    /// Any value, by default null.
    Optional(Variant) shown as Variant = Variant::nil()
}

impl Cells {
    pub fn read(&self) -> Result<Vec<Vector2i>> {
        self.0.iter_shared().map(|cell| expect(&cell)).collect()
    }
}

impl Optional {
    pub fn read<T: FromGodot>(&self) -> Result<Option<T>> {
        (!self.0.is_nil()).then(|| expect(&self.0)).transpose()
    }
}

pub fn expect<T: FromGodot>(value: &Variant) -> Result<T> {
    value.try_to().map_err(|_| {
        let wanted = match T::godot_shape() {
            GodotShape::Class { class_id, .. } => class_id.to_string(),
            shape => name_of(shape.variant_type()),
        };
        Failure::invalid(format!("expected {wanted}, not {}", kind_of(value)))
    })
}

fn name_of(kind: VariantType) -> String {
    type_string(kind.ord().into()).to_string()
}

/// A value's class or type, for a message.
pub fn kind_of(value: &Variant) -> String {
    match (value.try_to::<Gd<Object>>(), value.get_type()) {
        (Ok(object), _) => object.get_class().to_string(),
        (_, VariantType::NIL) => "null".into(),
        (_, VariantType::OBJECT) => "a freed object".into(),
        (_, kind) => name_of(kind),
    }
}

pub fn entries<K: FromGodot>(dictionary: &AnyDictionary) -> Result<Vec<(K, i64)>> {
    let (keys, values) = (dictionary.keys_array(), dictionary.values_array());
    let pairs = keys.iter_shared().zip(values.iter_shared());
    pairs.map(|(key, value)| Ok((expect(&key)?, expect(&value)?))).collect()
}

fn at_most(name: &str, number: i64, most: i64) -> Result<i64> {
    if (0..=most).contains(&number) {
        return Ok(number);
    }
    Err(Failure::out_of_range(format!("{name}: {number} is not from 0 to {most}")))
}

pub fn to_u8(name: &str, number: i64) -> Result<u8> {
    Ok(at_most(name, number, u8::MAX.into())? as u8)
}

pub fn to_u32(name: &str, number: i64) -> Result<u32> {
    Ok(at_most(name, number, u32::MAX.into())? as u32)
}

pub fn to_u64(name: &str, number: i64) -> Result<u64> {
    Ok(at_most(name, number, i64::MAX)? as u64)
}

/// Scripts write -1 for no limit.
pub fn to_limit(name: &str, limit: i64) -> Result<u64> {
    match limit {
        -1 => Ok(u64::MAX),
        0.. => Ok(limit as u64),
        _ => Err(Failure::invalid(format!("{name}: {limit} is below -1, which is no limit"))),
    }
}

pub fn to_piece(text: &GString) -> Result<Piece> {
    text.to_string().parse().map_err(|error: leapgrid_core::Error| Failure {
        message: format!("the piece \"{text}\": {error}"),
        ..error.into()
    })
}

/// The choice that a constant stands for, which is its index.
pub fn choose<T: Copy>(name: &str, constant: i64, choices: &[T]) -> Result<T> {
    let choice = usize::try_from(constant).ok().and_then(|index| choices.get(index));
    choice.copied().ok_or_else(|| Failure::invalid(format!("{name} cannot be {constant}")))
}

#[derive(Clone, Copy)]
pub struct Flags(i64);

impl Flags {
    pub fn new(flags: i64, known: i64) -> Result<Self> {
        match flags & !known {
            0 => Ok(Self(flags)),
            others => {
                Err(Failure::invalid(format!("the flag {others} is not one of this method's")))
            }
        }
    }

    pub fn has(self, flag: i64) -> bool {
        self.0 & flag != 0
    }

    pub fn bits(self) -> u32 {
        self.0 as u32
    }
}
