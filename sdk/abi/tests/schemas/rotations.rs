//! Rotations are typed in degrees, and saved without losing a bit.

use glam::{Quat, Vec3};
use keel_abi::{Data, Value};

use crate::for_seeds;

fn typed(parts: &[f64]) -> keel_abi::Result<Quat> {
    Quat::from_value(&Value::List(parts.iter().map(|p| (*p).into()).collect()))
}

#[test]
fn degrees_turn_about_x_then_y_then_z() {
    for_seeds(1000, |any| {
        let degrees = [(); 3].map(|()| any.random.f64() * 720.0 - 360.0);
        let [x, y, z] = degrees.map(|angle| angle.to_radians() as f32);
        let point = Vec3::new(1.0, 2.0, 3.0);
        let turned = point.rotate_x(x).rotate_y(y).rotate_z(z);
        assert!((typed(&degrees).unwrap() * point).abs_diff_eq(turned, 1e-4));
    });
}

#[test]
fn typed_degrees_are_saved_as_degrees() {
    for_seeds(3000, |any| {
        let step = any.pick(&[0.25, 1.0, 15.0, 90.0]);
        let turns = (180.0 / step) as i32;
        let degrees = [(); 3].map(|()| f64::from(any.random.i32(-turns..=turns)) * step);
        let rotation = typed(&degrees).unwrap();
        let saved = rotation.to_value();
        assert_eq!(saved.items().len(), 3, "{degrees:?} became {saved:?}");
        let read = Quat::from_value(&saved).unwrap();
        assert_eq!(read.to_bytes(), rotation.to_bytes());
    });
}

#[test]
fn a_turn_about_one_axis_is_saved_as_typed() {
    for axis in 0..3 {
        for angle in -180..=180 {
            let mut degrees = [0.0; 3];
            degrees[axis] = angle.into();
            let saved = typed(&degrees).unwrap().to_value();
            assert_eq!(saved.items(), degrees.map(Value::Float));
        }
    }
}

#[test]
fn any_rotation_is_saved_bit_for_bit() {
    for_seeds(3000, |any| {
        let rotation = any.rotation();
        let read = Quat::from_value(&rotation.to_value()).unwrap();
        assert_eq!(read.to_bytes(), rotation.to_bytes());
    });
}

#[test]
fn a_typed_quaternion_is_normalised_or_refused() {
    assert_eq!(typed(&[0.0, 0.0, 0.0, 5.0]).unwrap(), Quat::IDENTITY);
    let faulty: [&[f64]; 4] = [&[0.0; 4], &[1.0; 2], &[1.0; 5], &[0.0, f64::NAN, 0.0]];
    for parts in faulty {
        assert!(typed(parts).is_err(), "{parts:?}");
    }
}
