//! Types that gain, lose, rename, reorder and widen their fields keep their data.

use keel_abi::schema::{check, convert, from_value, same_layout, to_value, widen};
use keel_abi::{Data, Field, Type, Value};

use crate::arbitrary::{Arbitrary, INTEGERS};
use crate::for_seeds;

#[track_caller]
fn converted(from: &Type, to: &Type, mut bytes: &[u8], base: Option<&[u8]>) -> Vec<u8> {
    let mut out = Vec::new();
    convert(from, to, &mut bytes, base, &mut out).unwrap();
    assert!(bytes.is_empty());
    assert_eq!(to.split(&mut &out[..]).unwrap(), out);
    out
}

/// The type as a later build might have it.
fn evolved(any: &mut Arbitrary, ty: &Type) -> Type {
    match ty {
        Type::Record(fields) => {
            let mut next = any.several(|any| any.field(1));
            for field in fields {
                if any.random.u8(..4) > 0 {
                    next.push(evolved_field(any, field));
                }
            }
            any.random.shuffle(&mut next);
            Type::Record(next)
        }
        Type::Enum(names) => {
            let mut next = [names.clone(), any.several(Arbitrary::name)].concat();
            any.random.shuffle(&mut next);
            Type::Enum(next)
        }
        Type::List(item) => Type::List(Box::new(evolved(any, item))),
        Type::Map(item) => Type::Map(Box::new(evolved(any, item))),
        Type::Optional(item) => Type::Optional(Box::new(evolved(any, item))),
        Type::U8 => any.pick(&[Type::U8, Type::I8, Type::U32, Type::I64, Type::F32]),
        Type::I16 => any.pick(&[Type::U8, Type::U16, Type::I32, Type::F64]),
        Type::U32 => any.pick(&[Type::U16, Type::I32, Type::U64, Type::F32]),
        Type::F32 => any.pick(&[Type::F32, Type::F64, Type::I32]),
        other => other.clone(),
    }
}

fn evolved_field(any: &mut Arbitrary, field: &Field) -> Field {
    let mut ty = evolved(any, &field.ty);
    if any.random.u8(..8) == 0 && !matches!(ty, Type::Optional(_) | Type::Any) {
        ty = Type::Optional(Box::new(ty));
    }
    let mut next = Field::new(&field.name, ty);
    if any.random.u8(..4) == 0 {
        next.was.push(std::mem::replace(&mut next.name, any.name()));
    }
    next
}

#[test]
fn the_widened_type_holds_the_data_of_both() {
    for_seeds(3000, |any| {
        let older = any.record(3);
        let newer = evolved(any, &older);
        // Whichever of the two builds is loaded first.
        for wide in [widen(&older, &newer), widen(&newer, &older)] {
            let wide = wide.unwrap();
            for ty in [&older, &newer] {
                assert_eq!(check(&wide, ty), Ok(()));
                let bytes = any.packed(ty);
                let stored = converted(ty, &wide, &bytes, None);
                assert_eq!(converted(&wide, ty, &stored, None), bytes);
            }
        }
    });
}

#[test]
fn widening_again_changes_no_layout() {
    for_seeds(2000, |any| {
        let older = any.record(3);
        let newer = evolved(any, &older);
        assert!(same_layout(&widen(&older, &older).unwrap(), &older));
        let wide = widen(&older, &newer).unwrap();
        for ty in [&older, &newer, &wide] {
            assert!(same_layout(&widen(&wide, ty).unwrap(), &wide));
        }
    });
}

#[test]
fn a_write_through_an_old_shape_keeps_the_fields_that_it_lacks() {
    for_seeds(2000, |any| {
        let fields = any.several(|any| any.field(2));
        let added = any.several(|any| any.field(2));
        let mut all = [fields.clone(), added.clone()].concat();
        any.random.shuffle(&mut all);
        let [old, added, new] = [fields, added, all].map(Type::Record);
        let (stored, written) = (any.packed(&new), any.packed(&old));
        let after = converted(&old, &new, &written, Some(&stored));
        assert_eq!(converted(&new, &old, &after, None), written);
        let extra = |bytes| converted(&new, &added, bytes, None);
        assert_eq!(extra(&after), extra(&stored));
        let fresh = converted(&old, &new, &written, None);
        assert_eq!(extra(&fresh), added.zero());
    });
}

#[test]
fn a_whole_number_is_kept_or_clamped() {
    let number = |ty: &Type, bytes: &[u8]| match to_value(ty, bytes).unwrap() {
        Value::Int(number) => i128::from(number),
        large => large.as_str().unwrap().parse().unwrap(),
    };
    for_seeds(3000, |any| {
        let (from, to) = (any.pick(&INTEGERS), any.pick(&INTEGERS));
        let bytes = any.packed(&from);
        let span = 1_i128 << (to.size().unwrap() * 8);
        let signed = to.label().starts_with('i');
        let least = if signed { -span / 2 } else { 0 };
        let expected = number(&from, &bytes).clamp(least, least + span - 1);
        assert_eq!(number(&to, &converted(&from, &to, &bytes, None)), expected);
    });
}

#[test]
fn a_former_name_that_is_taken_again_belongs_to_its_new_field() {
    let old = Type::Record(vec![Field::new("speed", Type::U8)]);
    let mut renamed = Field::with_default("pace", &9_u8);
    renamed.was.push("speed".to_owned());
    let new = Type::Record(vec![renamed, Field::new("speed", Type::U8)]);
    assert_eq!(converted(&old, &new, &[4], None), [9, 4]);
}

#[test]
fn a_mismatch_names_the_field_and_both_types() {
    let nested = |ty| {
        let inner = Type::Record(vec![Field::new("size", ty)]);
        Type::Record(vec![Field::new("shape", inner)])
    };
    let problem = check(&nested(Type::F32), &nested(Type::Vec3)).unwrap_err();
    assert_eq!(problem.to_string(), "shape.size: expected vec3, found f32");
}

#[test]
fn a_file_may_use_a_former_name() {
    let mut renamed = Field::new("pace", Type::U32);
    renamed.was.push("speed".to_owned());
    let typed = Value::map([("Speed", 7.into())]);
    let packed = from_value(&Type::Record(vec![renamed]), &typed);
    assert_eq!(packed, Ok(7_u32.to_bytes()));
}

#[derive(Data, Clone, Debug, Default, PartialEq)]
struct Joined {
    client: u64,
}

#[test]
fn a_result_may_gain_a_key_at_any_depth_and_a_typed_value_may_not() {
    let grown = Value::List(vec![Value::map([
        ("ping", 30.into()),
        ("client", 2.into()),
    ])]);
    assert_eq!(Vec::from_value(&grown), Ok(vec![Joined { client: 2 }]));
    let refusal = Vec::<Joined>::from_value_strict(&grown).unwrap_err();
    assert!(refusal.to_string().contains("unknown field `ping`"));
}

#[test]
fn a_schema_from_a_later_build_may_have_an_unknown_option() {
    let field = Value::map([("type", "u64".into()), ("secret", true.into())]);
    let record = Value::map([("record", Value::map([("client", field)]))]);
    let later = Value::map([("list", record)]);
    assert_eq!(Type::from_bytes(&later.to_bytes()), Ok(Vec::<Joined>::ty()));
    let typed = Type::from_description(&later).unwrap_err();
    assert!(typed.to_string().contains("unknown field `secret`"));
}
