use chalknet_core::{
    Text, choices, settings,
    settings::{Effect, Kind, Setting, Tie},
    text,
};

use super::gates::Gate;

choices! {
    pub enum Function {
        Step = "step" ("step, 0 or 1", "单极性阈值型（0/1）"),
        Sign = "sign" ("step, −1 or 1", "双极性阈值型（±1）"),
        Levels = "levels" ("step, any levels", "阈值型（任意两值）"),
        Linear = "linear" ("linear", "线性"),
        Ramp = "ramp" ("ramp", "分段线性"),
        Relu = "relu" ("ReLU", "ReLU"),
        Logistic = "logistic" ("unipolar sigmoid", "单极性 S 型"),
        Bipolar = "bipolar" ("bipolar sigmoid", "双极性 S 型"),
        Sigmoid = "sigmoid" ("general sigmoid", "一般 S 型"),
        Tanh = "tanh" ("tanh", "双曲正切"),
        Gaussian = "gaussian" ("Gaussian", "高斯型"),
        Stochastic = "stochastic" ("stochastic", "概率型"),
    }
}

choices! {
    pub enum Timing {
        Instant = "instant" ("at once", "即时响应"),
        Delayed = "delayed" ("with delays", "带突触时延"),
        Leaky = "leaky" ("leaky integrator", "漏积分"),
    }
}

settings! {
    pub struct Settings {
        activation: Function =
            Setting::choice(text!("Transfer function", "转移函数"), Function::Step).effect(Effect::Restart),
        steepness: f64 = factor(text!("Steepness λ", "陡度 λ"), 1.0),
        sigmoid_steepness: f64 = factor(text!("Steepness d", "陡度 d"), 1.0),
        slope: f64 = factor(text!("Slope k", "斜率 k"), 1.0),
        width: f64 = factor(text!("Width σ", "宽度 σ"), 1.0),
        temperature: f64 = factor(text!("Temperature", "温度"), 1.0),
        gate: Gate = Setting::choice(text!("Gate wanted", "要实现的逻辑"), Gate::None).effect(Effect::Restart),
        timing: Timing = Setting::choice(text!("Response", "响应方式"), Timing::Instant).effect(Effect::Restart),
        time_constant: f64 = factor(text!("Time constant τ", "时间常数 τ"), 1.0).effect(Effect::Restart),
        tick: f64 = factor(text!("Length of a tick Δt", "每拍时长 Δt"), 0.1).effect(Effect::Restart),
        max_epochs: usize = Setting::max_epochs(text!("Passes through the rows", "输入的遍数"), 1),
        tie: Tie = Tie::setting(),
    }
}

fn factor(label: Text, default: f64) -> Setting {
    Setting::new(label, Kind::number(0.001..=1000.0), default)
}

impl Settings {
    pub fn is_in_time(&self) -> bool {
        self.timing != Timing::Instant
    }

    pub fn is_stochastic(&self) -> bool {
        self.activation == Function::Stochastic
    }

    pub fn has_gate(&self) -> bool {
        self.gate != Gate::None && !self.is_in_time()
    }

    pub fn has_levels(&self) -> bool {
        matches!(self.activation, Function::Levels | Function::Ramp)
    }

    pub fn ignores(&self, setting: &str) -> bool {
        use Function::*;
        let owners: &[Function] = match setting {
            "steepness" => &[Logistic, Bipolar, Tanh],
            "sigmoidSteepness" => &[Sigmoid],
            "slope" => &[Linear, Ramp],
            "width" => &[Gaussian],
            "temperature" => &[Stochastic],
            "tie" => &[Step, Sign, Levels],
            "gate" | "maxEpochs" => return self.is_in_time(),
            "timeConstant" | "tick" => return self.timing != Timing::Leaky,
            _ => return false,
        };
        !owners.contains(&self.activation)
    }
}
