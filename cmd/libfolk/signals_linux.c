// This file lets Go's runtime share a process with .NET's.
//
// As it loads, Go moves each of the host's signal handlers to the alternate signal stack, and puts
// its own in front of those for faults. That is safe for most handlers, but not for three of .NET's:
//
//   - SIGRTMIN stops a thread for the collector, and needs more stack than the alternate one has.
//   - SIGFPE throws DivideByZeroException from the stack that it runs on.
//   - SIGSEGV throws NullReferenceException, so it never returns to undo Go's mask of all signals.
//
// The linker sends Go's calls of sigaction and crosscall2, and nobody else's, through the wrappers
// below. So the handlers are never wrong, not even while the library loads.

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <ucontext.h>

#include "folk.h"

int __real_sigaction(int number, const struct sigaction *action, struct sigaction *old);
void __real_crosscall2(void (*function)(void *), void *frame, int size, size_t context);

static struct sigaction host_segv;
static bool host_stops_threads;

static bool handles(const struct sigaction *action) {
    return action->sa_handler != SIG_DFL && action->sa_handler != SIG_IGN;
}

// forward_segv calls the host's handler with the mask that the kernel would have given it.
static void forward_segv(int number, siginfo_t *info, void *context) {
    pthread_sigmask(SIG_SETMASK, &((ucontext_t *)context)->uc_sigmask, NULL);
    pthread_sigmask(SIG_BLOCK, &host_segv.sa_mask, NULL);
    host_segv.sa_sigaction(number, info, context);
}

int __wrap_sigaction(int number, const struct sigaction *action, struct sigaction *old) {
    struct sigaction present;
    if (__real_sigaction(number, NULL, &present) != 0 || !handles(&present)) {
        return __real_sigaction(number, action, old);
    }
    bool wants_own_stack = !(present.sa_flags & SA_ONSTACK);
    if (wants_own_stack && (number == SIGRTMIN || number == SIGFPE)) { // Go checks for zero before it divides
        host_stops_threads |= number == SIGRTMIN;
        return __real_sigaction(number, NULL, old);
    }
    if (number == SIGSEGV && !action && old && (present.sa_flags & SA_SIGINFO) && !handles(&host_segv)) {
        host_segv = *old = present; // Go is asking whom to pass the host's faults to
        if (!(present.sa_flags & SA_NODEFER)) {
            sigaddset(&host_segv.sa_mask, SIGSEGV);
        }
        old->sa_sigaction = forward_segv;
        return 0;
    }
    return __real_sigaction(number, action, old);
}

// Every call into Go comes through here. A goroutine's stack is too small for the host's handler,
// so SIGRTMIN waits until the call is over. A thread in native code need not be stopped anyway.
void __wrap_crosscall2(void (*function)(void *), void *frame, int size, size_t context) {
    static _Thread_local bool known_to_go;
    if (!host_stops_threads) {
        __real_crosscall2(function, frame, size, context);
        return;
    }
    sigset_t stop, before;
    sigemptyset(&stop);
    sigaddset(&stop, SIGRTMIN);
    pthread_sigmask(SIG_BLOCK, &stop, &before);
    if (!known_to_go) { // Go unblocks the signal when it first meets a thread, so let that be brief
        known_to_go = true;
        folk_version();
    }
    __real_crosscall2(function, frame, size, context);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}
