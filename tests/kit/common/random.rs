//! Input for the property-based tests. It is the same on every run.

use capture_the_queen::position::Position;

pub fn seeded() -> fastrand::Rng {
    fastrand::Rng::with_seed(3001)
}

pub fn pick<T: Copy>(random: &mut fastrand::Rng, choices: &[T]) -> T {
    *random.choice(choices).unwrap()
}

pub fn any_position(random: &mut fastrand::Rng) -> Position {
    loop {
        if let Ok(position) = Position::new([(); 6].map(|()| random.i32(1..=8))) {
            return position;
        }
    }
}
