// This file lets Go's runtime share a process with .NET's or Mono's.
//
// As it loads, Go moves each of the host's signal handlers to the alternate signal stack, and puts
// its own in front of those for faults. That is safe for most handlers, but not for these:
//
//   - Those that stop a thread for the collector, which need the thread's own stack.
//   - SIGFPE's, which throws DivideByZeroException from the stack that it runs on.
//   - SIGSEGV's, which throws NullReferenceException, and so never returns to undo Go's mask.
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

#pragma GCC visibility push(hidden)

// These are written only while the library loads.
static struct sigaction host_segv;
static sigset_t held; // the collector's signals
static bool holding;

static bool handles(const struct sigaction *action) {
    return action->sa_handler != SIG_DFL && action->sa_handler != SIG_IGN;
}

// .NET's collector sends SIGRTMIN. Boehm's, which Unity has, sends the other two.
static bool stops_threads(int number) { return number == SIGRTMIN || number == SIGPWR || number == SIGXCPU; }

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
    bool on_own_stack = !(present.sa_flags & SA_ONSTACK);
    if (on_own_stack && stops_threads(number)) {
        holding = true;
        sigaddset(&held, number);
        return __real_sigaction(number, NULL, old);
    }
    if (on_own_stack && number == SIGFPE) { // Go can do without, as it checks for zero before it divides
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

// Every call into Go comes through here. A goroutine's stack is too small for the host's handlers,
// so the collector's signals wait until the call is over.
void __wrap_crosscall2(void (*function)(void *), void *frame, int size, size_t context) {
    static _Thread_local bool known_to_go;
    if (!holding) {
        __real_crosscall2(function, frame, size, context);
        return;
    }
    sigset_t before;
    pthread_sigmask(SIG_BLOCK, &held, &before);
    if (!known_to_go) { // Go unblocks SIGRTMIN when it first meets a thread, so let that be brief
        known_to_go = true;
        folk_version();
    }
    __real_crosscall2(function, frame, size, context);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

#pragma GCC visibility pop
