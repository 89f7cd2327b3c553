// A verdict is the student's own: the machine's failures never become a score, and a submission
// cannot pass its own off as the machine's.
#include "support/kits.hpp"

namespace fenkit {
namespace {

class WhoseVerdict : public testing::Test {
 protected:
  Record grade(const Files& work) {
    return Grader(assignment, {}).grade(submissionOf(work, assignment));
  }

  // A right solution that no cache has seen.
  void addFreshWork(const std::string& statements = "") {
    kit.add(prefixed("work/", TinyKit::work(statements + "// " + kit.path().string())));
  }

  const TinyKit kit;
  const Assignment assignment = kit.load();
};

TEST_F(WhoseVerdict, ALimitOfTheMachineIsAFaultAndIsNotKept) {
  addFreshWork();
  for (const std::string limit : {"-f 100", "-v 2000000", "-t 1"}) {
    const Ran limited = shell("ulimit " + limit + "; fenkit grade work --json", kit.path());
    EXPECT_EQ(limited.exitCode, 2) << limit;
    EXPECT_EQ(limited.json()["status"], "grader_fault");
    EXPECT_TRUE(says(limited.err, "ulimit " + limit.substr(0, 2)));
  }
  EXPECT_EQ(shell("fenkit grade work --json", kit.path()).json()["score"], 10);
}

// Sends a signal to the grader's own descendants, as the kernel does when memory runs out. It gives
// up after two minutes.
const char* const kSignalDescendant = R"(
descendants() { for child in $(cat /proc/$1/task/*/children 2>/dev/null); do echo $child; descendants $child; done; }
grade_and_signal() {
  fenkit grade work --json & grader=$!
  while kill -0 $grader 2>/dev/null && ((SECONDS < 120)); do
    for pid in $(descendants $grader); do
      [[ $(tr '\0' ' ' < /proc/$pid/cmdline) =~ $2 && -z $(descendants $pid) ]] && kill -$1 $pid && sleep 0.2
    done 2>/dev/null
  done
  wait $grader
}
grade_and_signal )";

TEST_F(WhoseVerdict, AKilledOrPausedCompilerIsAFaultAndIsNotKept) {
  // This header is not precompiled, so the compile lasts long enough to be found.
  kit.add({{"work/shout.cpp", "#include <random>\n#include <future>\n" +
                                  TinyKit::work("// " + kit.path().string()).at("shout.cpp")}});
  for (const auto& [signal, cause] :
       Files{{"KILL", "compiler was killed"}, {"STOP", "paused the compiler"}}) {
    const Ran ran = shell(kSignalDescendant + signal + " '^[^ ]*cc1plus .*shout.cpp'", kit.path());
    EXPECT_EQ(ran.json()["status"], "grader_fault");
    EXPECT_TRUE(says(ran.err, cause));
  }
  EXPECT_EQ(shell("fenkit grade work --json", kit.path()).json()["score"], 10);
}

TEST_F(WhoseVerdict, AKilledCaseIsAFault) {
  // It waits, under another name, for as long as a case may.
  addFreshWork("if (text == \"a\") { execl(\"/bin/sleep\", \"waiting\", \"20\", nullptr); }");
  kit.add({{"grader/assignment/assignment.toml",
            Pattern(R"((case|step)_seconds = \S+)")
                .replace(readFile(kit / "grader/assignment/assignment.toml"), "$1_seconds = 15")}});
  const Ran ran = shell(kSignalDescendant + std::string("KILL ^waiting"), kit.path());
  EXPECT_EQ(ran.json()["status"], "grader_fault");
  EXPECT_TRUE(says(ran.err, "machine killed"));
}

TEST_F(WhoseVerdict, ASubmissionCannotBlameTheMachine) {
  const std::string header = "#include <signal.h>\n#include <sys/syscall.h>\n";
  const auto doing = [&](const std::string& statements) {
    return header + TinyKit::work(statements).at("shout.cpp");
  };
  const auto beforeTheHarness = [&](const std::string& statements) {
    return doing("") + "void early() {" + statements +
           "}\n__attribute__((section(\".preinit_array\"))) void (*hook)() = early;";
  };
  for (const std::string& source :
       {doing("unsigned packet[7] = {3}; write(3, packet, sizeof packet); abort();"),
        doing("raise(SIGKILL);"), doing("raise(SIGSTOP);"), doing("kill(getppid(), SIGKILL);"),
        doing("syscall(SYS_kill, getpid(), SIGKILL);"), beforeTheHarness("_exit(137);"),
        beforeTheHarness("int ready[] = {0, 0}, killed[] = {1, 9}; char c; write(3, ready, 8);"
                         "while (read(3, &c, 1) == 1) { write(3, killed, 8); }"),
        doing("") + "extern \"C\" pid_t fork() noexcept { return -1; }"}) {
    const Record record = grade({{"shout.cpp", source}});
    EXPECT_TRUE(hasBeenGraded(record.status)) << record.message << source;
    EXPECT_EQ(record.score, 0) << source;
  }
  for (const char* error :
       {"#error Disk quota exceeded\n",
        "#error \"\\ng++: fatal error: Killed signal terminated program cc1plus\"\n"}) {
    EXPECT_EQ(grade({{"shout.cpp", doing("") + error}}).status, Status::DoesNotCompile) << error;
  }
}

TEST_F(WhoseVerdict, AFailureThatNeedsEarlierCasesSaysSo) {
  const Record record =
      grade(TinyKit::work("static int calls = 0; if (calls++ > 0) { return \"\"; }"));
  EXPECT_EQ(record.score, 6);
  EXPECT_TRUE(stepOf(record, "words").failures.at(0).onlyAfterOthers);
  EXPECT_FALSE(
      stepOf(grade(TinyKit::work("return text;")), "words").failures.at(0).onlyAfterOthers);
}

TEST_F(WhoseVerdict, AHeaderThatAMacroNamesIsFound) {
  Files work = TinyKit::work("return text + MARK;");
  work["shout.cpp"].insert(0, "#define H \"cfg.hpp\"\n#include H\n");
  work["cfg.hpp"] = "#define MARK '!'\n";
  EXPECT_EQ(grade(work).score, 10);
}

TEST_F(WhoseVerdict, ManyMacrosChangeNothing) {
  Files work = TinyKit::work();
  std::string macros;
  for (int i = 0; i < 15'000; i++) {
    macros += "#define NAME_" + std::to_string(i) + " 1\n";
  }
  work["shout.cpp"].insert(0, macros);
  EXPECT_EQ(grade(work).score, 10);
}

TEST_F(WhoseVerdict, FoldersThatAKillLeftAreSwept) {
  addFreshWork("while (true) {}");
  const Ran ran = shell(R"(mkdir tmp; export TMPDIR=$PWD/tmp
    fenkit check --dir work > /dev/null & grader=$!
    until [[ -n $(ls tmp) ]] || ((SECONDS > 60)); do sleep 0.01; done
    kill -9 $grader; wait $grader; ls tmp | wc -l
    fenkit check --dir solutions > /dev/null; ls tmp | wc -l)",
                        kit.path());
  EXPECT_EQ(ran.out, "1\n0\n");
}

}  // namespace
}  // namespace fenkit
