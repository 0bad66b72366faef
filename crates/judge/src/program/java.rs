//! What Java needs beyond its row: a file named after its public class, and a class to start.

use std::fs;
use std::path::{Path, PathBuf};

use cafebabe::attributes::AttributeData;
use cafebabe::{ClassFile, MethodAccessFlags};

use super::cache::files_of;
use super::error::{BuildError, CompileError};
use crate::files;

/// Holds the copy that was compiled, among the classes.
const COPY_FOLDER: &str = "source-copy";
/// The compiler runs in a plain locale, so it says this in English.
const WRONG_FILE_NAME: &str = "should be declared in a file named ";

/// Joining strings the newer way takes a new JVM tens of milliseconds, and a warm run a few.
pub const QUICK_STRINGS: &str = "-XDstringConcat=inline";
/// The compiler must name every error, and not only those of the first stage that has some.
pub const FOR_REWRITTEN: [&str; 5] =
    ["-Xmaxerrs", "100000", "-XDshould-stop.ifError=FLOW", "-nowarn", QUICK_STRINGS];

/// Compiles a copy of the source, renamed if the compiler asks for that. Returns its log.
pub fn compile(
    source: &Path,
    build: &Path,
    mut run_compiler: impl FnMut(&Path) -> Result<Vec<u8>, BuildError>,
) -> Result<Vec<u8>, BuildError> {
    // A comment in another encoding must not stop the compiler.
    let text = files::decode_lossily(&files::read(source)?);
    let mut compile_as = |name: PathBuf| {
        let copy = build.join(COPY_FOLDER).join(name);
        fs::write(&copy, &text)?;
        let mut compiled = run_compiler(&copy);
        if let Ok(log) | Err(BuildError::Rejected(CompileError { log, .. })) = &mut compiled {
            let said = String::from_utf8_lossy(log);
            *log = said.replace(&*copy.to_string_lossy(), &files::shown(source)).into_bytes();
        }
        if compiled.is_err() {
            fs::remove_file(copy)?;
        }
        compiled
    };
    fs::create_dir(build.join(COPY_FOLDER))?;
    match compile_as(source.file_name().unwrap_or_default().into()) {
        Err(BuildError::Rejected(error)) => match wanted_name(&error.log) {
            Some(name) => compile_as(name),
            None => Err(BuildError::Rejected(error)),
        },
        other => other,
    }
}

fn wanted_name(log: &[u8]) -> Option<PathBuf> {
    let log = String::from_utf8_lossy(log);
    let (_, rest) = log.split_once(WRONG_FILE_NAME)?;
    Some(Path::new(rest.lines().next()?.trim()).file_name()?.into())
}

/// The copy of the source that was compiled. Stack traces have its name.
pub fn copy_in(build: &Path) -> Option<PathBuf> {
    Some(files_of(&build.join(COPY_FOLDER)).next()?.into_path())
}

/// The class with a `main`, among those of the source itself. If several have one: the class that
/// the file is named after, then `Main`, then one that is not nested.
pub fn main_class(build: &Path) -> Option<String> {
    let copy = copy_in(build)?;
    let file_name = copy.file_name()?.to_str()?;
    let candidates = files_of(build).filter_map(|file| {
        let bytes = fs::read(file.path()).ok()?;
        let class = cafebabe::parse_class(&bytes).ok()?;
        let is_classic = has_main(&class)?;
        let name = class.this_class.replace('/', ".");
        let own_name = name.rsplit('.').next()?;
        let preferences = [
            source_file(&class).is_none_or(|file| file == file_name),
            is_classic,
            file_name.strip_suffix(".java") == Some(own_name),
            own_name == "Main",
            !own_name.contains('$'),
        ];
        Some((preferences, name))
    });
    candidates.max().map(|(_, name)| name)
}

/// If it has a `main`: whether that is public and static, as Java before version 25 demands.
fn has_main(class: &ClassFile) -> Option<bool> {
    let mains = class.methods.iter().filter(|method| method.name == "main");
    let kinds = mains.filter_map(|method| match method.descriptor.to_string().as_str() {
        "([Ljava/lang/String;)V" => Some(
            method.access_flags.contains(MethodAccessFlags::PUBLIC | MethodAccessFlags::STATIC),
        ),
        "()V" => Some(false),
        _ => None,
    });
    kinds.max()
}

pub fn source_file<'a>(class: &'a ClassFile) -> Option<&'a str> {
    class.attributes.iter().find_map(|attribute| match &attribute.data {
        AttributeData::SourceFile(name) => Some(&**name),
        _ => None,
    })
}
