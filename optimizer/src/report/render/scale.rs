//! An axis that ends on round numbers.

#[derive(Clone, Copy)]
pub(super) struct Scale {
    low: f64,
    high: f64,
    step: f64,
}

impl Scale {
    pub fn covering(values: impl Iterator<Item = f64>, ticks: f64) -> Self {
        let (low, high) = values
            .filter(|value| value.is_finite())
            .fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        let least_span = 1e-9 * low.abs().max(1.0);
        let (low, high) = if low > high {
            (0.0, 1.0)
        } else if high - low < least_span {
            (low - 0.5 - least_span, high + 0.5 + least_span)
        } else {
            (low, high)
        };
        let unit = libm::exp10(libm::log10((high - low) / ticks).floor());
        let step = [1.0, 2.0, 5.0]
            .into_iter()
            .map(|factor| unit * factor)
            .find(|step| (high - low) / step <= ticks)
            .unwrap_or(unit * 10.0);
        Self { low: (low / step).floor() * step, high: (high / step).ceil() * step, step }
    }

    pub fn share(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }

    pub fn ticks(self) -> impl Iterator<Item = (f64, String)> {
        let (divisor, suffix) = if self.step >= 1e6 {
            (1e6, "M")
        } else if self.step >= 1e3 {
            (1e3, "k")
        } else {
            (1.0, "")
        };
        let decimals = (-libm::log10(self.step * 1.001).floor()).max(0.0) as usize;
        (0..=((self.high - self.low) / self.step).round().min(50.0) as u32).map(move |index| {
            let value = ((self.low / self.step).round() + f64::from(index)) * self.step + 0.0;
            (
                value,
                format!("{:.decimals$}{}", value / divisor, if value == 0.0 { "" } else { suffix }),
            )
        })
    }
}
