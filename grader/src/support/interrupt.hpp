#pragma once

namespace fenkit {

// Makes SIGINT, SIGTERM and SIGHUP set a flag, so that destructors get to clean up.
void catchInterrupts();

// Throws Interrupted once such a signal has come, or this thread's Job was stopped. Every loop
// that waits calls this.
void throwIfInterrupted();

}  // namespace fenkit
