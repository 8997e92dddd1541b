//! Running a program under limits, for any command.

#[cfg(unix)]
mod inherited;
mod limits;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod unix;
