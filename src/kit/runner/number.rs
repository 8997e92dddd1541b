//! A number as C's `scanf` reads it, in decimal or hexadecimal, however long it is.

/// No digit after these can change the nearest `f64`, unless it breaks a tie.
const MAX_DIGITS: usize = 800;

#[derive(Default)]
pub struct Number {
    /// Without leading zeroes. The value is 0.DIGITS, with the point moved by `point` digits.
    digits: String,
    point: i64,
    exponent: i64,
    is_negative: bool,
    is_exponent_negative: bool,
    is_hexadecimal: bool,
    has_digit: bool,
    part: Part,
}

/// What was read last.
#[derive(Clone, Copy, Default, PartialEq)]
enum Part {
    #[default]
    Nothing,
    Sign,
    FirstZero,
    Whole,
    Fraction,
    ExponentMark,
    Exponent,
    NoNumber,
}

impl Number {
    pub fn clear(&mut self) {
        self.digits.clear();
        *self = Self { digits: std::mem::take(&mut self.digits), ..Self::default() };
    }

    /// Takes the next byte, in lower case.
    pub fn push(&mut self, byte: u8) {
        use Part::*;
        let (radix, exponent_mark) = if self.is_hexadecimal { (16, b'p') } else { (10, b'e') };
        let is_digit = char::from(byte).is_digit(radix);
        self.part = match (self.part, byte) {
            (Nothing, b'+' | b'-') => {
                self.is_negative = byte == b'-';
                Sign
            }
            (FirstZero, b'x') => {
                self.is_hexadecimal = true;
                self.has_digit = false;
                Whole
            }
            (Nothing | Sign | FirstZero | Whole | Fraction, _) if is_digit => self.push_digit(byte),
            (Nothing | Sign | FirstZero | Whole, b'.') => Fraction,
            (FirstZero | Whole | Fraction, _) if byte == exponent_mark => ExponentMark,
            (ExponentMark, b'+' | b'-') => {
                self.is_exponent_negative = byte == b'-';
                Exponent
            }
            (ExponentMark | Exponent, b'0'..=b'9') => {
                self.exponent = (self.exponent * 10 + i64::from(byte - b'0')).min(1 << 50);
                Exponent
            }
            _ => NoNumber,
        };
    }

    fn push_digit(&mut self, digit: u8) -> Part {
        self.has_digit = true;
        let is_leading_zero = digit == b'0' && self.digits.is_empty();
        if !is_leading_zero
            && (self.digits.len() < MAX_DIGITS || self.digits.len() == MAX_DIGITS && digit != b'0')
        {
            self.digits.push(digit.into());
        }
        match self.part {
            Part::Fraction => {
                self.point -= i64::from(is_leading_zero);
                Part::Fraction
            }
            Part::Nothing | Part::Sign if is_leading_zero => Part::FirstZero,
            _ => {
                self.point += i64::from(!is_leading_zero);
                Part::Whole
            }
        }
    }

    /// The value, if the bytes were a finite number.
    pub fn value(&self) -> Option<f64> {
        if !self.has_digit || self.part == Part::NoNumber {
            return None;
        }
        let exponent = if self.is_exponent_negative { -self.exponent } else { self.exponent };
        let size: f64 = if self.digits.is_empty() {
            0.0
        } else if self.is_hexadecimal {
            let digits = &self.digits[..self.digits.len().min(32)];
            let power = 4 * (self.point - digits.len() as i64) + exponent;
            u128::from_str_radix(digits, 16).ok()? as f64 * (power as f64).exp2()
        } else {
            format!("0.{}e{}", self.digits, self.point + exponent).parse().ok()?
        };
        size.is_finite().then_some(if self.is_negative { -size } else { size })
    }
}
