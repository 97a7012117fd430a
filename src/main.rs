fn main() -> std::process::ExitCode {
    stepweave::run()
}
