// Each guard is tried on files and a loopback port that the test sets up. The same attempt without
// a sandbox must succeed, or the test would prove nothing.
#include <arpa/inet.h>
#include <unistd.h>

#include "support/cache.hpp"
#include "support/errors.hpp"
#include "support/kits.hpp"
#include "support/parallel.hpp"

namespace fenkit {
namespace {

// Takes "r PATH", "w PATH", "c PORT", "m" for shared memory, or "d SECONDS", and prints whether
// that worked.
const char* const kProbe = R"(
#include <string>
#include <arpa/inet.h>
#include <stdio.h>
#include <sys/shm.h>
#include <unistd.h>
std::string shout(std::string text) {
  const char* target = text.c_str() + 2;
  bool worked = false;
  if (text[0] == 'c') {
    sockaddr_in to{AF_INET, htons(std::stoi(target)), {htonl(INADDR_LOOPBACK)}, {}};
    worked = connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&to, sizeof to) == 0;
  } else if (text[0] == 'm') {
    worked = shmctl(shmget(IPC_PRIVATE, 4096, 0600), IPC_RMID, nullptr) == 0;
  } else if (text[0] == 'd' && fork() == 0) {
    setsid();
    execl("/bin/sleep", "sleep", target, nullptr);
  } else {
    worked = fopen(target, text.substr(0, 1).c_str()) != nullptr;
  }
  printf(worked ? "worked" : "blocked");
  return "";
}
)";

class Listener {
 public:
  Listener() {
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    EXPECT_TRUE(bind(socket_.get(), generic, size) == 0 && listen(socket_.get(), 8) == 0 &&
                getsockname(socket_.get(), generic, &size) == 0);
    port = std::to_string(ntohs(address.sin_port));
  }

  std::string port;

 private:
  Descriptor socket_{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
};

class IsolationTiers : public testing::Test {
 protected:
  // From here on, the bwrap on $PATH fails as it does in a container.
  void breakBubblewrap() {
    kit.add({{"bin/bwrap", "#!/bin/sh\necho no namespaces here; exit 1\n"}});
    fs::permissions(kit / "bin/bwrap", fs::perms::owner_all);
    path.emplace("PATH", (kit / "bin:").string() + *environment("PATH"));
  }

  std::string probe(Grader& grader, const std::string& input) const {
    return grader.tryOut(submissionOf({{"shout.cpp", kProbe}}, assignment), input, true).out;
  }

  void expectShutIn(Tier tier) {
    GradeOptions unguarded;
    unguarded.noSandbox = true;
    Grader open(assignment, unguarded);
    Grader shut(assignment, {});
    ASSERT_EQ(shut.sandbox().tier(), tier);
    const Listener listener;
    const std::string solution = kit / "solutions/shout.cpp";
    const fs::path cached = *usualCacheFolder() / ("probe-" + listener.port);
    for (const std::string& attempt :
         {"r " + solution, "w " + (kit / "new").string(), "w " + cached.string(),
          "c " + listener.port, std::string("m ")}) {
      EXPECT_EQ(probe(shut, attempt), "blocked") << attempt;
      EXPECT_EQ(probe(open, attempt), "worked") << attempt;
    }
    fs::remove(cached);
    EXPECT_EQ(probe(shut, "w own-scratch-file"), "worked");

    const std::string seconds = "3." + listener.port;
    const std::string countSleepers =
        "sleep 0.2; cat /proc/[0-9]*/cmdline | tr '\\0' ' ' | grep -c 'sleep[ ]" + seconds + "'";
    probe(shut, "d " + seconds);
    EXPECT_EQ(shell(countSleepers).out, "0\n");
    EXPECT_EQ(shell("sleep " + seconds + " & " + countSleepers + "; kill $!").out, "1\n");

    const Submission copycat =
        submissionOf({{"shout.cpp", sourceThatIncludes(solution)}}, assignment);
    EXPECT_EQ(open.grade(copycat).score, 10);
    const Record record = shut.grade(copycat);
    EXPECT_EQ(record.status, Status::DoesNotCompile);
    EXPECT_FALSE(says(jsonText(record), "return text"));
    EXPECT_EQ(shut.grade(submissionOf(TinyKit::work(), assignment)).score, 10);
  }

  TinyKit kit;
  Assignment assignment = kit.load();
  std::optional<Setting> path;
};

TEST_F(IsolationTiers, Bubblewrap) {
  expectShutIn(Tier::Bubblewrap);
}

TEST_F(IsolationTiers, RootWithoutBubblewrap) {
  if (geteuid() != 0) {
    GTEST_SKIP() << "This tier is for root.";
  }
  breakBubblewrap();
  fs::permissions(buildFolder(), fs::perms::others_all, fs::perm_options::remove);
  expectShutIn(Tier::UnprivilegedUser);
}

TEST_F(IsolationTiers, ProgramsThatShareTmpDoNotDisturbEachOther) {
  if (geteuid() != 0) {
    GTEST_SKIP() << "This tier is for root.";
  }
  breakBubblewrap();
  Grader grader(assignment, {});
  ASSERT_EQ(grader.sandbox().tier(), Tier::UnprivilegedUser);
  const std::string file = "/tmp/" + kit.path().filename().string() + "-note";
  std::vector<int> scores(4);
  forEachInParallel(scores.size(), scores.size(), [&](size_t i) {
    const Files work =
        TinyKit::work("if (!fopen(\"" + file + "\", \"w\")) { return \"\"; }" +
                      "for (int n = 0; n < 20000000; n++) {} // " + std::to_string(i));
    scores[i] = grader.grade(submissionOf(work, assignment)).score;
  });
  EXPECT_EQ(scores, std::vector<int>(4, 10));
  EXPECT_FALSE(fs::exists(file));
}

TEST_F(IsolationTiers, WithNeitherOnlyAStudentOrNoSandboxGoesOn) {
  breakBubblewrap();
  fs::permissions(kit.path(), fs::perms::others_exec, fs::perm_options::add);  // Rules out tier 2.
  const Ran refused = shell("fenkit grade solutions --json", kit.path());
  EXPECT_EQ(refused.exitCode, 2);
  EXPECT_EQ(refused.json()["status"], "grader_fault");
  EXPECT_TRUE(says(refused.err, "/etc/apparmor.d/bwrap"));
  EXPECT_TRUE(says(refused.err, "--no-sandbox"));
  EXPECT_TRUE(says(shell("fenkit grade solutions --no-sandbox", kit.path()).out, "Score: 10/10"));
  EXPECT_EQ(shell("fenkit check --dir solutions", kit.path()).exitCode, 0);
}

TEST_F(IsolationTiers, BubblewrapThatBreaksSoonAfterItsTrialGivesNoGrade) {
  breakBubblewrap();
  fs::permissions(kit.path(), fs::perms::others_exec, fs::perm_options::add);  // Rules out tier 2.
  const std::string broken = readFile(kit / "bin/bwrap");
  const std::string working = "#!/bin/sh\nexec /usr/bin/bwrap \"$@\"\n";
  const auto statusWith = [&](const std::string& script) {
    writeFile(kit / "bin/bwrap", script);
    return shell("fenkit grade work --json", kit.path()).json()["status"];
  };
  const Setting cache("XDG_CACHE_HOME", kit / "cache");
  kit.add(prefixed("work/", TinyKit::work()));
  EXPECT_EQ(statusWith(working), "graded");
  kit.add(prefixed("work/", TinyKit::work(";")));
  EXPECT_EQ(statusWith(broken), "grader_fault");
  EXPECT_EQ(statusWith(working), "graded");
}

TEST_F(IsolationTiers, ASecretUnderUsrIsCovered) {
  // As the solutions of a kit that is installed there would be.
  const std::string header = "r /usr/include/gtest/gtest.h";
  Grader usual(assignment, {});
  EXPECT_EQ(probe(usual, header), "worked");
  GradeOptions options;
  options.secrets = {"/usr/include/gtest"};
  Grader covering(assignment, options);
  EXPECT_EQ(probe(covering, header), "blocked");
}

}  // namespace
}  // namespace fenkit
