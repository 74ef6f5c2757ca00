//! Packed bytes, values, YAML and descriptions all say the same thing.

use keel_abi::schema::{from_value, to_sparse_value, to_value};
use keel_abi::{Data, Field, Type, Value, yaml};

use crate::{document, for_seeds};

#[track_caller]
fn through_yaml(value: &Value) -> Value {
    let text = yaml::write(value);
    let parsed = document(&text).parse();
    parsed.unwrap_or_else(|error| panic!("{error} in:\n{text}"))
}

#[test]
fn packed_data_survives_values_and_yaml_bit_for_bit() {
    for_seeds(3000, |any| {
        let ty = any.ty(3);
        let bytes = any.packed(&ty);
        for value in [to_value(&ty, &bytes), to_sparse_value(&ty, &bytes)] {
            let value = value.unwrap();
            assert_eq!(from_value(&ty, &value).as_ref(), Ok(&bytes), "{value:?}");
            let read = from_value(&ty, &through_yaml(&value));
            assert_eq!(read.as_ref(), Ok(&bytes), "{value:?}");
        }
    });
}

#[test]
fn any_value_survives_packing_and_yaml() {
    for_seeds(5000, |any| {
        let value = any.value(4);
        assert_eq!(Value::from_bytes(&value.to_bytes()).unwrap(), value);
        assert_eq!(
            through_yaml(&value).to_bytes(),
            value.to_bytes(),
            "{value:?}"
        );
    });
}

#[test]
fn a_type_survives_its_description() {
    for_seeds(2000, |any| {
        let mut field = any.field(3);
        field.min = any.random.bool().then(|| -any.random.f64());
        field.max = any.random.bool().then(|| any.random.f64());
        let ty = Type::Record(vec![field]);
        assert_eq!(Type::from_bytes(&ty.to_bytes()).unwrap(), ty);
        let typed = through_yaml(&ty.describe());
        assert_eq!(Type::from_description(&typed), Ok(ty));
    });
}

#[test]
fn a_default_that_no_value_spells_survives_too() {
    let fields = vec![
        Field::with_default("far", &f32::INFINITY),
        Field::with_default("unset", &f64::NAN),
        Field::with_default("twice", &Some(None::<u8>)),
    ];
    let ty = Type::Record(fields);
    assert_eq!(
        Type::from_description(&through_yaml(&ty.describe())),
        Ok(ty)
    );
}

#[test]
fn a_type_knows_where_its_data_ends() {
    for_seeds(2000, |any| {
        let ty = any.ty(3);
        for bytes in [any.packed(&ty), ty.zero()] {
            let followed = [&bytes[..], b"next"].concat();
            let mut input = &followed[..];
            assert_eq!(ty.split(&mut input).unwrap(), bytes);
            assert_eq!(input, b"next");
            assert!(ty.size().is_none_or(|size| size == bytes.len()));
        }
    });
}

#[test]
fn data_that_is_cut_short_is_refused() {
    for_seeds(2000, |any| {
        let ty = Type::Record(vec![any.field(3), Field::new("last", Type::U8)]);
        let bytes = any.packed(&ty);
        let short = &bytes[..any.random.usize(..bytes.len())];
        assert!(to_value(&ty, short).is_err());
        assert!(ty.split(&mut { short }).is_err());
    });
}

#[test]
fn any_value_is_refused_or_packed_whole() {
    for_seeds(10_000, |any| {
        let (ty, value) = (any.ty(1), any.value(1));
        match from_value(&ty, &value) {
            Ok(bytes) => assert_eq!(ty.split(&mut &bytes[..]).unwrap(), bytes),
            Err(problem) => assert!((1..300).contains(&problem.message.len()), "{problem}"),
        }
    });
}
