#include "sandbox/syscall_filter.hpp"

#include "support/errors.hpp"

#ifdef FENKIT_INSTRUCTOR_KIT
#include <sched.h>
#include <seccomp.h>
#include <sys/mman.h>

#include "support/files.hpp"
#include "support/text.hpp"

namespace fenkit {

std::string compileSyscallFilter() {
  const char* const forbidden =
      "socket socketcall io_uring_setup "                    // The network.
      "setsid setpgid "                                      // Escaping the kill of its group.
      "shmget msgget semget mq_open ipc add_key keyctl "     // What would outlive it.
      "ptrace process_vm_readv process_vm_writev "           // Other processes.
      "unshare setns mount bpf perf_event_open userfaultfd"  // The kernel's wider surface.
      ;
  const std::shared_ptr<void> filter(seccomp_init(SCMP_ACT_ALLOW), seccomp_release);
  bool complete = filter != nullptr;
  for (const std::string& name : split(forbidden, ' ')) {
    const int number = seccomp_syscall_resolve_name(name.c_str());
    complete = complete && (number < 0 ||  // Not on this architecture.
                            seccomp_rule_add(filter.get(), SCMP_ACT_ERRNO(EPERM), number, 0) == 0);
  }
  // A filter cannot see the flags of clone3. On ENOSYS the C library falls back to clone.
  const scmp_arg_cmp makesUserNamespace{0, SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER};
  const Descriptor program(memfd_create("filter", MFD_CLOEXEC));
  if (!complete ||
      seccomp_rule_add(filter.get(), SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0) != 0 ||
      seccomp_rule_add_array(filter.get(), SCMP_ACT_ERRNO(EPERM), SCMP_SYS(clone), 1,
                             &makesUserNamespace) != 0 ||
      seccomp_export_bpf(filter.get(), program.get()) != 0) {
    throw GraderFault("libseccomp could not build the filter.");
  }
  return readAll(program);
}

}  // namespace fenkit
#else
std::string fenkit::compileSyscallFilter() {
  throw GraderFault("Grading without bubblewrap needs the instructor's kit.");
}
#endif
