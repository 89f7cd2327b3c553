#include "sandbox/syscall_filter.hpp"

#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include <csignal>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace fenkit {

std::string compileSyscallFilter() {
  const char* const forbidden =
      "socket socketcall io_uring_setup "                 // The network.
      "setsid setpgid "                                   // Escaping the kill of its group.
      "shmget msgget semget mq_open ipc add_key keyctl "  // What would outlive it.
      "ptrace process_vm_readv process_vm_writev "        // Other processes.
      "timer_create rt_sigqueueinfo rt_tgsigqueueinfo pidfd_send_signal seccomp "  // Kills.
      "unshare setns mount bpf perf_event_open userfaultfd"  // The kernel's wider surface.
      ;
  const std::shared_ptr<void> filter(seccomp_init(SCMP_ACT_ALLOW), seccomp_release);
  bool complete = filter != nullptr;
  for (const std::string& name : split(forbidden, ' ')) {
    const int number = seccomp_syscall_resolve_name(name.c_str());
    complete = complete && (number < 0 ||  // Not on this architecture.
                            seccomp_rule_add(filter.get(), SCMP_ACT_ERRNO(EPERM), number, 0) == 0);
  }
  const auto when = [&](uint32_t action, int call, std::initializer_list<scmp_arg_cmp> tests) {
    complete =
        complete && seccomp_rule_add_array(filter.get(), action, call,
                                           static_cast<unsigned>(tests.size()), tests.begin()) == 0;
  };
  const auto is = [](unsigned argument, scmp_datum_t value, scmp_datum_t mask = 0xffffffff) {
    return scmp_arg_cmp{argument, SCMP_CMP_MASKED_EQ, mask, value};
  };
  // A filter cannot see the flags of clone3. On ENOSYS the C library falls back to clone.
  when(SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), {});
  when(SCMP_ACT_ERRNO(EPERM), SCMP_SYS(clone), {is(0, CLONE_NEWUSER, CLONE_NEWUSER)});
  // Only the machine may kill or pause a process. The other signals that pause one do nothing in a
  // session without a terminal.
  for (const scmp_datum_t signal : {SIGKILL, SIGSTOP}) {
    when(SCMP_ACT_KILL_PROCESS, SCMP_SYS(kill), {is(1, signal)});
    when(SCMP_ACT_KILL_PROCESS, SCMP_SYS(tkill), {is(1, signal)});
    when(SCMP_ACT_KILL_PROCESS, SCMP_SYS(tgkill), {is(2, signal)});
    when(SCMP_ACT_ERRNO(EPERM), SCMP_SYS(clone), {is(0, signal, CSIGNAL)});
  }
  // Ways to have the kernel do it.
  when(SCMP_ACT_ERRNO(EPERM), SCMP_SYS(prctl), {is(0, PR_SET_PDEATHSIG), is(1, SIGSTOP)});
  when(SCMP_ACT_ERRNO(EPERM), SCMP_SYS(fcntl), {is(1, F_SETSIG)});
  when(SCMP_ACT_ERRNO(EPERM), SCMP_SYS(prctl), {is(0, PR_SET_SECCOMP)});
  when(SCMP_ACT_ERRNO(EPERM), SCMP_SYS(setrlimit), {is(0, RLIMIT_CPU)});
  when(SCMP_ACT_ERRNO(EPERM), SCMP_SYS(prlimit64), {is(1, RLIMIT_CPU), {2, SCMP_CMP_NE, 0, 0}});
  // bubblewrap would report this exit code just as it reports a kill.
  when(SCMP_ACT_KILL_PROCESS, SCMP_SYS(exit_group), {is(0, 128 + SIGKILL, 0xff)});
  when(SCMP_ACT_KILL_PROCESS, SCMP_SYS(exit), {is(0, 128 + SIGKILL, 0xff)});

  const Descriptor program(memfd_create("filter", MFD_CLOEXEC));
  if (!complete || seccomp_export_bpf(filter.get(), program.get()) != 0) {
    throw GraderFault("libseccomp could not build the filter.");
  }
  return readAll(program);
}

}  // namespace fenkit
