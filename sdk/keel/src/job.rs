//! Work on the kernel's worker threads. A module that starts threads of its own uses up a
//! process-wide resource at each swap, so borrow these instead.

use std::ffi::c_void;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, LazyLock, Mutex, PoisonError, RwLock};
use std::{mem, thread};

use keel_abi::boundary::Task;
use keel_abi::{Malformed, Sink};

use crate::guard::guarded;
use crate::{Context, Data, Error, Field, Result, Type};

/// Work that is queued or running. Dropping it lets the work finish unheard.
pub struct Job<T>(Receiver<Result<T>>);

impl<T> Job<T> {
    /// The result, once, if the work has ended. A panic in it is an error.
    ///
    /// When it ends depends on the machine, so simulation code uses [`Job::wait`] or a [`Schedule`].
    pub fn poll(&mut self) -> Option<Result<T>> {
        self.0.try_recv().ok()
    }

    /// Blocks until the work has ended.
    pub fn wait(self) -> Result<T> {
        self.0.recv()?
    }
}

impl Context {
    /// Runs `work` on a worker.
    #[expect(unsafe_code, reason = "a closure crosses the boundary as a pointer")]
    pub fn spawn<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        type Work = Box<dyn FnOnce() + Send>;
        unsafe extern "C" fn run(data: *mut c_void) {
            // SAFETY: `data` is the box made below, and a task runs once.
            let work = unsafe { Box::from_raw(data.cast::<Work>()) };
            _ = guarded(|| {
                work();
                Ok(())
            });
        }
        let (sender, receiver) = mpsc::channel();
        let work: Work = Box::new(move || {
            let outcome = guarded(|| Ok(work()));
            _ = sender.send(outcome.map_err(|panic| Error::new(format_args!("a job {panic}"))));
        });
        let data = Box::into_raw(Box::new(work)).cast();
        // SAFETY: `context` is valid, and the task owns only data that is `Send`.
        unsafe { (self.host.spawn)(self.host.context, Task { data, run }) };
        Job(receiver)
    }

    /// Does `work` for each part, on this thread and on the workers that are idle, and gives the
    /// results in the order of the parts. The parts may borrow, as `chunks_mut` does.
    ///
    /// Make a part at least some tens of microseconds of work. If none depends on another, the
    /// outcome is the same on any number of threads.
    pub fn in_parallel<P: Send, T: Send>(
        &self,
        parts: impl IntoIterator<Item = P>,
        work: impl Fn(P) -> T + Sync,
    ) -> Vec<T> {
        let parts: Vec<P> = parts.into_iter().collect();
        let helpers = parts.len().min(*CORES).saturating_sub(1);
        if helpers == 0 {
            return parts.into_iter().map(work).collect();
        }
        let mut results: Vec<_> = parts.iter().map(|_| None).collect();
        let queue = Mutex::new(parts.into_iter().zip(&mut results));
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        self.share(helpers, &|| {
            while let Some((part, result)) = next() {
                *result = Some(panic::catch_unwind(AssertUnwindSafe(|| work(part))));
            }
        });
        let results = results.into_iter().flatten();
        (results.map(|result| result.unwrap_or_else(|cause| panic::resume_unwind(cause)))).collect()
    }

    /// Runs `work` here, and on up to so many workers if they come to it before it ends here. So
    /// workers that are busy with a long job hold nothing up.
    #[expect(unsafe_code, reason = "the workers borrow from this call")]
    fn share(&self, helpers: usize, work: &(dyn Fn() + Sync)) {
        type Lent = &'static (dyn Fn() + Sync);
        struct Loan(Arc<RwLock<Option<Lent>>>);
        impl Drop for Loan {
            fn drop(&mut self) {
                *self.0.write().unwrap_or_else(PoisonError::into_inner) = None;
            }
        }
        // SAFETY: a worker uses the reference only while it holds the read lock, and the loan takes
        // it away under the write lock before this function returns or unwinds.
        let lent = unsafe { mem::transmute::<&(dyn Fn() + Sync), Lent>(work) };
        let loan = Loan(Arc::new(RwLock::new(Some(lent))));
        for _ in 0..helpers {
            let offer = Arc::clone(&loan.0);
            self.spawn(move || {
                if let Ok(offer) = offer.read()
                    && let Some(work) = *offer
                {
                    work();
                }
            });
        }
        work();
    }
}

/// Asking takes several system calls.
static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

/// Simulation work for a [`Schedule`]: a function of its own fields alone.
pub trait Request: Data + Send {
    /// What the work gives.
    type Output: Send + 'static;

    /// Does the work, on a worker.
    fn run(self) -> Self::Output;
}

/// Simulation jobs, each due at a step that is fixed when it is submitted.
///
/// Keep it in the module's [state](crate::Declaration::state). Only the requests are saved, and
/// they are submitted again after a swap or a restore, so their results come at the same step.
pub struct Schedule<R: Request>(Vec<Scheduled<R>>);

struct Scheduled<R: Request> {
    due: u64,
    request: R,
    job: Option<Job<R::Output>>,
}

impl<R: Request> Scheduled<R> {
    fn submitted(&mut self, ctx: &Context) -> Job<R::Output> {
        self.job.take().unwrap_or_else(|| {
            let request = self.request.clone();
            ctx.spawn(move || request.run())
        })
    }
}

impl<R: Request> Schedule<R> {
    /// Starts work whose result is due after this many steps.
    pub fn submit(&mut self, ctx: &Context, request: R, steps: u64) {
        let (due, job) = (ctx.time().step + steps, None);
        let mut scheduled = Scheduled { due, request, job };
        scheduled.job = Some(scheduled.submitted(ctx));
        self.0.push(scheduled);
    }

    /// The results that are due, in the order submitted, waiting for any that is late. Call it in
    /// every step.
    pub fn take_due(&mut self, ctx: &Context) -> Vec<(R, Result<R::Output>)> {
        let now = ctx.time().step;
        for scheduled in &mut self.0 {
            scheduled.job = Some(scheduled.submitted(ctx));
        }
        let due = self.0.extract_if(.., |scheduled| scheduled.due <= now);
        due.map(|mut scheduled| {
            let output = scheduled.submitted(ctx).wait();
            (scheduled.request, output)
        })
        .collect()
    }
}

impl<R: Request> Default for Schedule<R> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<R: Request> Clone for Schedule<R> {
    fn clone(&self) -> Self {
        let unsubmitted = self.0.iter().map(|scheduled| Scheduled {
            due: scheduled.due,
            request: scheduled.request.clone(),
            job: None,
        });
        Self(unsubmitted.collect())
    }
}

impl<R: Request> Data for Schedule<R> {
    const SIZE: Option<usize> = None;

    fn ty() -> Type {
        let fields = vec![Field::new("due", Type::U64), Field::new("request", R::ty())];
        Type::List(Box::new(Type::Record(fields)))
    }

    fn pack(&self, out: &mut impl Sink) {
        out.put_count(self.0.len());
        for scheduled in &self.0 {
            scheduled.due.pack(out);
            scheduled.request.pack(out);
        }
    }

    fn unpack(input: &mut &[u8]) -> Result<Self, Malformed> {
        let requests = (0..u32::unpack(input)?).map(|_| {
            let (due, request, job) = (u64::unpack(input)?, R::unpack(input)?, None);
            Ok(Scheduled { due, request, job })
        });
        requests.collect::<Result<_, _>>().map(Self)
    }
}
