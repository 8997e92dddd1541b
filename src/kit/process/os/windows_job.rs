//! A Windows job object: a set of processes that none can leave, and that ends with the kit.

use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::process::Child;
use std::time::{Duration, Instant};
use std::{io, ptr, thread};

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    GetExitCodeProcess, INFINITE, OpenProcess, PROCESS_QUERY_INFORMATION, PROCESS_SUSPEND_RESUME,
    PROCESS_SYNCHRONIZE, PROCESS_VM_READ, WaitForSingleObject,
};

use super::{TIME_TO_DIE, cannot_end};

const MAX_PROCESSES: usize = 1024;

// std does not give the handle of a child's first thread, which `ResumeThread` needs.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> i32;
    fn NtSuspendProcess(process: HANDLE) -> i32;
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for the list.
#[repr(C)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; MAX_PROCESSES],
}

pub struct JobObject(OwnedHandle);

impl JobObject {
    pub fn new() -> io::Result<Self> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let size = size_of_val(&limits) as u32;
        let pointer = (&raw const limits).cast();

        // SAFETY: null pointers ask for the defaults, and the last two arguments describe `limits`.
        unsafe {
            let job = own(CreateJobObjectW(ptr::null(), ptr::null()))?;
            let kind = JobObjectExtendedLimitInformation;
            succeeded(SetInformationJobObject(job.as_raw_handle(), kind, pointer, size))?;
            Ok(Self(job))
        }
    }

    /// `program` must be suspended, so that it starts nothing before it is in the job.
    pub fn take_and_resume(&self, program: &Child) -> io::Result<()> {
        // SAFETY: both handles are open.
        unsafe {
            succeeded(AssignProcessToJobObject(self.0.as_raw_handle(), program.as_raw_handle()))?;
            match NtResumeProcess(program.as_raw_handle()) {
                0 => Ok(()),
                status => Err(io::Error::other(format!("cannot resume it: status {status:#X}"))),
            }
        }
    }

    pub fn set_paused(&self, is_paused: bool) {
        let change = if is_paused { NtSuspendProcess } else { NtResumeProcess };
        for process in self.processes() {
            // SAFETY: the handle is open.
            unsafe { change(process.as_raw_handle()) };
        }
    }

    /// The memory that the job's processes hold now.
    pub fn resident_kib(&self) -> u64 {
        self.processes().iter().map(|process| memory(process).WorkingSetSize as u64 / 1024).sum()
    }

    /// Ends every process, and waits until they are gone.
    pub fn kill(&self) -> io::Result<()> {
        let deadline = Instant::now() + TIME_TO_DIE;
        let time_left = || deadline.saturating_duration_since(Instant::now());

        loop {
            let processes = self.processes();
            // SAFETY: the handles are open.
            unsafe {
                TerminateJobObject(self.0.as_raw_handle(), 1);
                for process in &processes {
                    WaitForSingleObject(process.as_raw_handle(), time_left().as_millis() as u32);
                }
            }

            if processes.is_empty() {
                return Ok(());
            }
            if time_left().is_zero() {
                return Err(cannot_end());
            }
            thread::sleep(Duration::from_millis(1));
        }
    }

    fn processes(&self) -> Vec<OwnedHandle> {
        let mut list = ProcessList { assigned: 0, listed: 0, ids: [0; MAX_PROCESSES] };
        let size = size_of_val(&list) as u32;
        let pointer = (&raw mut list).cast();
        let kind = JobObjectBasicProcessIdList;
        // SAFETY: the pointer and the size describe `list`, which a failure leaves empty.
        unsafe {
            QueryInformationJobObject(self.0.as_raw_handle(), kind, pointer, size, ptr::null_mut())
        };

        let reading = PROCESS_QUERY_INFORMATION | PROCESS_VM_READ;
        let rights = reading | PROCESS_SYNCHRONIZE | PROCESS_SUSPEND_RESUME;
        let ids = list.ids.iter().take(list.listed as usize);
        // SAFETY: each new handle has no other owner.
        ids.flat_map(|&id| unsafe { own(OpenProcess(rights, 0, id as u32)) }).collect()
    }
}

impl Drop for JobObject {
    fn drop(&mut self) {
        let _ = self.kill();
    }
}

/// Waits for the program to end. Unlike `Child::wait`, this lets other threads use the handle.
pub fn exit_code(program: &Child) -> io::Result<u32> {
    let mut code = 0;
    // SAFETY: the handle is open, and `code` outlives the call.
    unsafe {
        WaitForSingleObject(program.as_raw_handle(), INFINITE);
        succeeded(GetExitCodeProcess(program.as_raw_handle(), &mut code))?;
    }
    Ok(code)
}

/// The most memory that the program itself ever held.
pub fn peak_kib(program: &Child) -> u64 {
    memory(program).PeakWorkingSetSize as u64 / 1024
}

fn memory(process: &impl AsRawHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the pointer and the size describe `counters`, which a failure leaves at zero.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters
}

/// # Safety
/// `handle` is null, or open and owned by nothing else.
unsafe fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
    succeeded((!handle.is_null()).into())?;
    // SAFETY: the caller's promise.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

fn succeeded(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
