//! The system calls that `std` lacks. This is the only module with `unsafe`.
#![allow(unsafe_code)]

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

pub type Pid = libc::pid_t;

#[derive(Debug, Clone, Copy, Default)]
pub struct Resources {
    pub cpu: Duration,
    pub resident_kb: u64,
}

fn checked(result: libc::c_int) -> io::Result<libc::c_int> {
    if result == -1 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

/// Lets a tick interrupt [`wait`], and makes this process the parent of its descendants' orphans.
pub fn become_supervisor() -> io::Result<()> {
    extern "C" fn on_tick(_: libc::c_int) {}
    // SAFETY: all zeros is a valid `sigaction` with no flags, and the handler does nothing.
    checked(unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = on_tick as extern "C" fn(libc::c_int) as libc::sighandler_t;
        libc::sigaction(libc::SIGALRM, &action, std::ptr::null_mut())
    })?;
    #[cfg(target_os = "linux")]
    // SAFETY: this option takes one integer and touches no memory.
    checked(unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong) })?;
    Ok(())
}

/// Sets the limits that children inherit, as far as the hard limits allow.
pub fn limit_children(stack_bytes: u64, file_bytes: u64) -> io::Result<()> {
    let wanted = [
        (libc::RLIMIT_STACK, stack_bytes),
        (libc::RLIMIT_FSIZE, file_bytes),
        (libc::RLIMIT_CORE, 0),
    ];
    for (resource, bytes) in wanted {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: the pointer is to a live `rlimit`.
        checked(unsafe { libc::getrlimit(resource, &mut limit) })?;
        limit.rlim_cur = limit.rlim_max.min(bytes);
        // SAFETY: the pointer is to a live `rlimit`.
        checked(unsafe { libc::setrlimit(resource, &limit) })?;
    }
    Ok(())
}

/// Starts ticking at an interval below one second. Zero stops the ticks.
pub fn tick_every(interval: Duration) -> io::Result<()> {
    let time = libc::timeval { tv_sec: 0, tv_usec: interval.subsec_micros() as libc::suseconds_t };
    let timer = libc::itimerval { it_interval: time, it_value: time };
    // SAFETY: the first pointer is to a live `itimerval`, and the second may be null.
    checked(unsafe { libc::setitimer(libc::ITIMER_REAL, &timer, std::ptr::null_mut()) }).map(drop)
}

/// Waits for a child to end, and tells what it alone used. A tick makes it return `None`.
pub fn wait(child: Pid) -> io::Result<Option<(ExitStatus, Resources)>> {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and both pointers are to live values.
    let (result, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::wait4(child, &mut status, 0, &mut usage), usage)
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let units_a_kb = if cfg!(target_os = "macos") { 1024 } else { 1 };
    let resources = Resources {
        cpu: time(usage.ru_utime) + time(usage.ru_stime),
        resident_kb: usage.ru_maxrss as u64 / units_a_kb,
    };
    match checked(result) {
        Ok(_) => Ok(Some((ExitStatus::from_raw(status), resources))),
        Err(error) if error.kind() == io::ErrorKind::Interrupted => Ok(None),
        Err(error) => Err(error),
    }
}

/// Kills a process, or with a negative id a whole group. One that is gone already is no error.
pub fn kill(target: Pid) {
    // SAFETY: `kill` takes two integers and touches no memory.
    unsafe { libc::kill(target, libc::SIGKILL) };
}

/// Kills and collects whatever a finished child left behind, in its group or out of it.
pub fn clear_strays(group: Pid) {
    kill(-group);
    for _ in 0..1000 {
        // SAFETY: the status pointer may be null.
        match unsafe { libc::waitpid(-1, std::ptr::null_mut(), libc::WNOHANG) } {
            -1 => return,
            0 => {
                family(group).into_iter().filter(|&stray| stray != group).for_each(kill);
                std::thread::sleep(Duration::from_millis(1));
            }
            _ => {}
        }
    }
}

/// What a running child and its descendants use now.
pub fn sample(child: Pid) -> Resources {
    family(child).into_iter().filter_map(resources_of).fold(Resources::default(), |sum, one| {
        Resources { cpu: sum.cpu + one.cpu, resident_kb: sum.resident_kb + one.resident_kb }
    })
}

#[cfg(target_os = "linux")]
fn family(child: Pid) -> Vec<Pid> {
    let (mut members, mut next) = (vec![std::process::id() as Pid, child], 0);
    while let Some(parent) = members.get(next) {
        let threads = std::fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten();
        for thread in threads.flatten() {
            let list = std::fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            let children = list.split_whitespace().filter_map(|id| id.parse::<Pid>().ok());
            members.extend(children.filter(|&id| id != child));
        }
        next += 1;
    }
    members.split_off(1)
}

#[cfg(target_os = "linux")]
fn resources_of(process: Pid) -> Option<Resources> {
    let stat = std::fs::read(format!("/proc/{process}/stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    // The name, in brackets, is field 2 of proc(5), and may hold anything.
    let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    // SAFETY: `sysconf` takes an integer and touches no memory.
    let setting = |name: libc::c_int| unsafe { libc::sysconf(name) } as u64;
    let ticks = (14..=17).map(field).sum::<Option<u64>>()?;
    Some(Resources {
        cpu: Duration::from_millis(ticks * 1000 / setting(libc::_SC_CLK_TCK)),
        resident_kb: field(24)? * setting(libc::_SC_PAGESIZE) / 1024,
    })
}

#[cfg(target_os = "macos")]
fn family(child: Pid) -> Vec<Pid> {
    let mut members: [Pid; 256] = [0; 256];
    let bytes = size_of_val(&members) as libc::c_int;
    // SAFETY: the buffer is live, and `bytes` is its size.
    unsafe { libc::proc_listpgrppids(child, members.as_mut_ptr().cast(), bytes) };
    members.into_iter().filter(|&id| id > 0).collect()
}

/// CPU time is left out: the wall-clock deadline ends a busy loop, and [`wait`] measures it.
#[cfg(target_os = "macos")]
fn resources_of(process: Pid) -> Option<Resources> {
    let bytes = size_of::<libc::proc_taskinfo>() as libc::c_int;
    // SAFETY: all zeros is a valid `proc_taskinfo`, and `bytes` is its size.
    let (written, task) = unsafe {
        let mut task: libc::proc_taskinfo = std::mem::zeroed();
        (
            libc::proc_pidinfo(process, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), bytes),
            task,
        )
    };
    let resident_kb = task.pti_resident_size / 1024;
    (written == bytes).then_some(Resources { cpu: Duration::ZERO, resident_kb })
}

pub fn signal_name(signal: i32) -> String {
    let name = match signal {
        libc::SIGSEGV => "SIGSEGV (a bad memory access, or a stack overflow)",
        libc::SIGABRT => "SIGABRT (an abort, or a failed assertion)",
        libc::SIGFPE => "SIGFPE (a division by zero)",
        libc::SIGBUS => "SIGBUS (a bad memory access)",
        libc::SIGILL => "SIGILL (an illegal instruction)",
        libc::SIGXFSZ => "SIGXFSZ (it wrote too large a file)",
        libc::SIGTRAP => "SIGTRAP",
        libc::SIGKILL => "SIGKILL",
        libc::SIGTERM => "SIGTERM",
        libc::SIGINT => "SIGINT",
        libc::SIGPIPE => "SIGPIPE",
        _ => return format!("signal {signal}"),
    };
    format!("signal {signal}, {name}")
}
