//! For the tests of MPI: `dainte` with a metric that goes wrong on rank 1 alone.

fn main() -> std::process::ExitCode {
    let is_faulty = std::env::var("OMPI_COMM_WORLD_RANK").is_ok_and(|rank| rank == "1");
    let panics = std::env::var_os("PANIC").is_some();
    let measure = move |_: &dainte::sim::Outcome| match (is_faulty, panics) {
        (false, _) => 0.0,
        (true, false) => f64::NAN,
        (true, true) => panic!("the gauge broke"),
    };
    dainte::run(&dainte::Registry::default().with_metric("gauge", measure))
}
