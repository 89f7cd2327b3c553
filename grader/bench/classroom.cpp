#include <fcntl.h>
#include <fmt/format.h>
#include <netinet/in.h>
#include <spawn.h>
#include <sys/wait.h>

#include <random>
#include <thread>

#include "bench.hpp"
#include "support/json.hpp"
#include "support/parallel.hpp"

namespace fenkit {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr size_t kSteadyStudents = 100;
constexpr size_t kStudentsAtOnce = 40;
constexpr size_t kStudentsForMemory = 300;
constexpr size_t kSecondsBetweenChecks = 60;
constexpr size_t kSecondsBetweenSaves = 2;
constexpr size_t kBaselinesAroundABurst = 5;

double secondsFor(const std::function<void()>& action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return Seconds(std::chrono::steady_clock::now() - start).count();
}

// Sends a request to this machine, and reads until the server hangs up.
std::string exchangeOnPort(int port, const std::string& request) {
  const Descriptor connection(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const sockaddr_in server{
      AF_INET, htons(static_cast<uint16_t>(port)), {htonl(INADDR_LOOPBACK)}, {}};
  if (connect(connection.get(), reinterpret_cast<const sockaddr*>(&server), sizeof server) != 0) {
    failWithErrno("reach the classroom");
  }
  writeAll(connection, request, "a request");
  std::string answer;
  char block[16384];
  for (ssize_t count = 0; (count = read(connection.get(), block, sizeof block)) > 0;) {
    answer.append(block, static_cast<size_t>(count));
  }
  return answer;
}

// The real command, on the loopback address.
class RunningRoom {
 public:
  explicit RunningRoom(const Assignment& assignment) {
    Strings command = {assignment.home / "grader/fenkit", "classroom", "--out",
                       folder_.path() / "room",           "--port",    "0"};
    std::vector<char*> arguments;
    for (std::string& word : command) {
      arguments.push_back(word.data());
    }
    arguments.push_back(nullptr);
    const fs::path log = folder_.path() / "output";
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, log.c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_adddup2(&actions, 1, 2);
    errno = posix_spawn(&server_, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (errno != 0) {
      failWithErrno("start " + command[0]);
    }
    const Pattern announcement(R"(:(\d+)/ +code: (\w+)\n.*key=(\w+)\n)");
    std::optional<Strings> found;
    while (!(found = announcement.search(readFile(log)))) {
      if (waitpid(server_, nullptr, WNOHANG) != 0) {
        throw std::runtime_error("The classroom did not start:\n" + readFile(log));
      }
      std::this_thread::sleep_for(Seconds(0.1));
    }
    port_ = std::stoi((*found)[1]);
    code_ = (*found)[2];
    teacherKey = (*found)[3];
  }
  RunningRoom(const RunningRoom&) = delete;
  RunningRoom& operator=(const RunningRoom&) = delete;
  ~RunningRoom() {
    kill(server_, SIGTERM);
    waitpid(server_, nullptr, 0);
  }

  // With a body it is a POST. Throws unless it succeeds.
  std::string ask(const std::string& route, const std::string& token,
                  const std::string& body = "") const {
    const std::string answer = exchangeOnPort(
        port_, fmt::format("{} /api/{} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {}\r\n"
                           "Content-Length: {}\r\n\r\n{}",
                           body.empty() ? "GET" : "POST", route, token, body.size(), body));
    if (!answer.starts_with("HTTP/1.1 200")) {
      throw std::runtime_error(route + " failed: " + answer);
    }
    return answer.substr(answer.find("\r\n\r\n") + 4);
  }

  // Returns their tokens.
  Strings join(size_t students) {
    Strings tokens;
    while (tokens.size() < students) {
      const Json body = {{"code", code_}, {"name", std::to_string(joined_++)}};
      tokens.push_back(Json::parse(ask("join", "", body.dump())).at("token"));
    }
    return tokens;
  }

  double peakMegabytes() const {
    const std::string status = readFile(fmt::format("/proc/{}/status", server_));
    return std::stod(Pattern(R"(VmHWM:\s+(\d+))").search(status).value()[1]) / 1024;
  }

  std::string teacherKey;

 private:
  TempFolder folder_;
  pid_t server_ = 0;
  int port_ = 0;
  std::string code_;
  size_t joined_ = 0;
};

// Bodies for /api/check: the class of benchClass(), each with code that the room has never seen.
Strings checksOf(const Assignment& assignment, size_t count, const std::string& firstLine = "") {
  const TempFolder folder;
  writeClass(folder.path(), assignment, count);
  Strings bodies;
  for (size_t i = 0; i < count; i++) {
    Files files = readFolder(folder.path() / fmt::format("student{:04}", i));
    files.at("ChessGame.cpp").insert(0, firstLine);
    bodies.push_back(jsonText({{"files", files}}, -1));
  }
  return bodies;
}

double secondsForAllAtOnce(RunningRoom& room, const Assignment& assignment, size_t students) {
  const Strings tokens = room.join(students);
  const Strings bodies = checksOf(assignment, students);
  return secondsFor([&] {
    forEachInParallel(students, students,
                      [&](size_t i) { room.ask("check", tokens[i], bodies[i]); });
  });
}

// Each checks once a minute, at a moment of their own. All the while they save and look for news,
// as the page does, and the teacher's pages are open. Returns how long each check took.
std::vector<double> steadyWaits(RunningRoom& room, const Assignment& assignment, size_t seconds) {
  const Strings tokens = room.join(kSteadyStudents);
  const Strings bodies =
      checksOf(assignment, kSteadyStudents * (seconds / kSecondsBetweenChecks + 1));
  std::mutex mutex;
  std::vector<double> waits;
  const auto start = std::chrono::steady_clock::now();
  forEachInParallel(kSteadyStudents + 1, kSteadyStudents + 1, [&](size_t student) {
    std::mt19937 random(static_cast<unsigned>(student));
    const double offset = std::uniform_real_distribution(0.0, 1.0)(random);
    const size_t moment = random() % kSecondsBetweenChecks;
    for (size_t second = 0; second < seconds; second++) {
      std::this_thread::sleep_until(start + Seconds(static_cast<double>(second) + offset));
      if (student == kSteadyStudents) {
        room.ask("projector", room.teacherKey);
        room.ask("teacher/room", room.teacherKey);
      } else if (second % kSecondsBetweenChecks == moment) {
        const std::string& body =
            bodies[second / kSecondsBetweenChecks * kSteadyStudents + student];
        const double wait = secondsFor([&] { room.ask("check", tokens[student], body); });
        const std::lock_guard lock(mutex);
        waits.push_back(wait);
      } else if ((second + student) % kSecondsBetweenSaves == 0) {
        room.ask("save", tokens[student],
                 fmt::format(R"({{"files": {{"ChessGame.cpp": "{:3000}"}}}})", second));
      } else if ((second + student) % (2 * kSecondsBetweenSaves) == 1) {
        room.ask("status", tokens[student]);
      }
    }
  });
  std::sort(waits.begin(), waits.end());
  return waits;
}

// Some checks, one after another, while `loops` students' code never ends.
void benchBeside(size_t loops, RunningRoom& room, const Assignment& assignment) {
  const Strings tokens = room.join(loops + 1);
  const Strings honest = checksOf(assignment, 9);
  const Strings endless = checksOf(
      assignment, loops, "static int spin = [] { for (volatile int i = 1; i;) {} return 0; }();\n");
  std::vector<double> waits;
  forEachInParallel(loops + 1, loops + 1, [&](size_t student) {
    if (student < loops) {
      room.ask("check", tokens[student], endless[student]);
      return;
    }
    std::this_thread::sleep_for(Seconds(0.1));
    for (const std::string& body : honest) {
      waits.push_back(secondsFor([&] { room.ask("check", tokens[student], body); }));
    }
  });
  fmt::print("Beside {}: a check takes {:.2f} s, and the slowest of {} {:.2f} s\n",
             countOf(loops, "endless loop"), median(waits), waits.size(),
             *std::max_element(waits.begin(), waits.end()));
}

}  // namespace

void benchClassroom(const Assignment& assignment, size_t seconds) {
  RunningRoom room(assignment);
  std::vector<double> baselines;
  const auto sampleBaseline = [&] {
    for (size_t i = 0; i < kBaselinesAroundABurst; i++) {
      baselines.push_back(baselineSeconds(assignment, assignment.solutionsFolder()));
    }
  };
  sampleBaseline();
  const double burst = secondsForAllAtOnce(room, assignment, kStudentsAtOnce);
  sampleBaseline();
  const double inALoop = median(baselines) * kStudentsAtOnce;
  fmt::print("{} at the same instant: {:.1f} times faster ({:.1f} s against {:.0f} s)\n",
             kStudentsAtOnce, inALoop / burst, burst, inALoop);

  const std::vector<double> waits = steadyWaits(room, assignment, seconds);
  fmt::print(
      "{} students, once a minute: of {} verdicts, half within {:.2f} s, 95% within {:.2f} s\n",
      kSteadyStudents, waits.size(), median(waits), waits[(waits.size() * 95 - 1) / 100]);

  for (const size_t loops : {0U, 1U, 4U}) {
    benchBeside(loops, room, assignment);
  }
  secondsForAllAtOnce(room, assignment, kStudentsForMemory);
  fmt::print("After {} more at the same instant: the server's own peak {:.0f} MB\n",
             kStudentsForMemory, room.peakMegabytes());
}

}  // namespace fenkit
