//! A program with its builds, each of which is made when it is first needed.

use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};

use super::assembling::build;
use super::builder::BuildLog;
use super::error::BuildError;
use super::executable::Executable;
use super::probed::Traced;
use super::source::Source;
use super::variant::Variant;

pub struct Program {
    builds: Arc<Builds>,
    /// Makes a build that will be needed, while the first verdicts are given.
    builder_ahead: Option<JoinHandle<()>>,
    /// Makes the traced build, while a search goes on without it.
    tracer: OnceLock<JoinHandle<()>>,
    is_inspected: bool,
}

struct Builds {
    source: Source,
    /// By variant. `None` if the program cannot be built in that way.
    made: [OnceLock<Option<Executable>>; Variant::COUNT],
    traced: OnceLock<Option<Traced>>,
}

impl Program {
    /// Builds the source's own variant. A program that is to be inspected starts on that build too.
    pub fn build(source: Source, log: &mut BuildLog) -> Result<Self, BuildError> {
        let builds = Arc::new(Builds { source, made: Default::default(), traced: OnceLock::new() });
        let source = &builds.source;
        let is_inspected = source.is_inspected && source.has(Variant::Inspected);
        let build_ahead = || {
            let builds = builds.clone();
            is_inspected.then(|| thread::spawn(move || _ = builds.get(Variant::Inspected)))
        };
        // One that takes no flags is the judged build, run in another way. So it waits for that.
        let builder_ahead = source.has_flags_for(Variant::Inspected).then(build_ahead).flatten();
        let mut program =
            Self { builds: builds.clone(), builder_ahead, tracer: OnceLock::new(), is_inspected };
        let built = build(source, source.variant, log)?;
        builds.made[source.variant as usize].get_or_init(|| Some(built));
        program.builder_ahead = program.builder_ahead.take().or_else(build_ahead);
        Ok(program)
    }

    /// The build that gives the verdict, the time and the memory.
    pub fn judged(&self) -> &Executable {
        self.variant(self.builds.source.variant).expect("it was built along with the program")
    }

    /// Waits for the build. `None` if the program cannot be built in that way.
    pub fn variant(&self, variant: Variant) -> Option<&Executable> {
        self.builds.get(variant)
    }

    pub fn source(&self) -> &Source {
        &self.builds.source
    }

    /// Waits for the build that counts what runs. `None` if the program's text cannot have probes.
    pub fn traced(&self) -> Option<&Traced> {
        self.builds.traced()
    }

    /// The same, but it only starts the build, and gives `None` until that is made.
    pub fn traced_if_ready(&self) -> Option<&Traced> {
        self.tracer.get_or_init(|| {
            let builds = self.builds.clone();
            thread::spawn(move || _ = builds.traced())
        });
        self.builds.traced.get()?.as_ref()
    }

    /// Whether its runs are to be inspected, and its language has a build for that.
    pub fn is_inspected(&self) -> bool {
        self.is_inspected
    }

    pub fn is_ready(&self, variant: Variant) -> bool {
        self.builds.made[variant as usize].get().is_some()
    }
}

impl Drop for Program {
    /// A build that is left running would leave its files behind.
    fn drop(&mut self) {
        let _ = self.builder_ahead.take().map(JoinHandle::join);
        let _ = self.tracer.take().map(JoinHandle::join);
    }
}

impl Builds {
    fn traced(&self) -> Option<&Traced> {
        self.traced.get_or_init(|| Traced::build(&self.source)).as_ref()
    }

    fn get(&self, variant: Variant) -> Option<&Executable> {
        let build = || build(&self.source, variant, &mut BuildLog::default()).ok();
        self.made[variant as usize].get_or_init(|| self.source.has(variant).then(build)?).as_ref()
    }
}
