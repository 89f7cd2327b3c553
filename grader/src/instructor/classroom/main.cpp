// The program behind `fenkit classroom`.
#include <fmt/format.h>
#include <malloc.h>

#include "assignment/secrets.hpp"
#include "commands/program.hpp"
#include "commands/student_work.hpp"
#include "instructor/classroom/names.hpp"
#include "instructor/classroom/site.hpp"
#include "support/command_line.hpp"
#include "support/places.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

constexpr size_t kShortestSafeCode = 6;

struct RoomArguments {
  GradeOptions grading;
  std::string out;
  std::string host = "127.0.0.1";
  uint64_t port = 8065;
  std::string code;
  std::string roster;
  std::string url;
};

RoomArguments readRoomArguments(CommandLine& line) {
  RoomArguments arguments;
  line.add_option("--out", arguments.out, "Where the students' work is kept")
      ->option_text("DIR")
      ->required();
  line.add_option("--host", arguments.host, "0.0.0.0 lets other machines in")
      ->option_text("ADDRESS");
  line.addNumber("--port", arguments.port, 0, UINT16_MAX, "Otherwise 8065; 0 takes any free one");
  line.add_option("--code", arguments.code, "The code to join with; otherwise a random one")
      ->option_text("TEXT");
  line.add_option("--roster", arguments.roster, "The names that students pick from")
      ->option_text("FILE");
  line.add_option("--url", arguments.url, "The address of a proxy that stands in front")
      ->option_text("URL");
  line.add_flag("--strict", arguments.grading.strict,
                "Do not forgive spaces at line ends, or CRLF");
  line.read();
  const std::string& code = arguments.code;
  if (arguments.out.empty()) {
    throw UsageError("--out must name a folder for the students' work.");
  }
  if (!code.empty() &&
      (folded(code).empty() || code.size() > kMostNameCharacters || printable(code) != code)) {
    throw UsageError(fmt::format("--code takes up to {} letters and digits.", kMostNameCharacters));
  }
  return arguments;
}

// With a thread for each request, the C library would keep many heaps, and give none of them back.
void keepMemorySmall() {
  mallopt(M_ARENA_MAX, 2);
  mallopt(M_MMAP_THRESHOLD, 256 << 10);
}

// Builds what all checks share, for each style of solution, so that no student waits for it.
void warmTheCache(Grader& grader, const Assignment& assignment) {
  std::vector<Files> samples = {assignment.stubs()};
  if (fs::exists(assignment.solutionsFolder())) {
    samples.push_back(loadReference(assignment));
  }
  if (fs::exists(assignment.solutionsFolder() / "variants")) {
    for (const Variant& style : loadVariants(assignment).correct) {
      samples.push_back(style.files);
    }
  }
  forEachInParallel(samples.size(), coreCount(), [&](size_t i) {
    requireNoFault(grader.grade(findSubmission(samples[i], assignment)));
  });
}

void announce(const RoomArguments& arguments, const HttpListener& listener,
              const RoomAddress& address, Room& room) {
  const RoomSettings settings = room.settings();
  print(fmt::format("Students: {}  code: {}\nTeacher:  {}teacher#key={}\n", address.url(),
                    settings.code, address.teacherUrl(), room.teacherKey()));
  Strings notes = room.notes();
  notes.emplace_back("Keep the teacher's link off the projector. Its page opens a view for that.");
  if (address.teacherUrl() != address.url()) {
    notes.push_back(fmt::format(
        "It opens only on this machine. From another, first run: ssh -L {0}:127.0.0.1:{0} SERVER",
        listener.port()));
  }
  if (!isLoopback(listener.address())) {
    notes.emplace_back(
        "Students use plain HTTP, which others on the network can read. docs/classroom.md shows "
        "how to put TLS in front.");
  } else if (arguments.url.empty()) {
    notes.emplace_back("Only this machine can reach the room. To let others in: --host 0.0.0.0");
  }
  if (!arguments.url.empty()) {
    notes.push_back(fmt::format("It listens on {}, port {}.", listener.address(), listener.port()));
  }
  if (folded(settings.code).size() < kShortestSafeCode) {
    notes.emplace_back("So short a code can be guessed.");
  }
  if (settings.closed) {
    notes.emplace_back("The room is closed. Open it on the teacher's page.");
  }
  notes.push_back(fmt::format("The work is in {}. Ctrl+C stops, and the same command goes on.",
                              printableName((fs::path(arguments.out) / "students").string())));
  fmt::print(stderr, "\n{}\n", join(notes, "\n"));
}

[[noreturn]] void serveRoom(const RoomArguments& arguments) {
  keepMemorySmall();
  const Assignment assignment = loadAssignment(kitHome());
  Strings roster = arguments.roster.empty() ? Strings() : readNameList(arguments.roster);
  Files pageFiles = loadPageFiles();
  const HttpListener listener(arguments.host, static_cast<int>(arguments.port));
  std::optional<HttpListener> forTheTeacher;
  if (!isLoopback(listener.address()) && !isWildcard(listener.address())) {
    forTheTeacher.emplace("127.0.0.1", listener.port());
  }
  const RoomAddress address(arguments.host, listener.address(), listener.port(), arguments.url);
  Room room(assignment, fs::absolute(arguments.out), arguments.code, std::move(roster));

  Grader grader(assignment, classroomOptions(arguments.grading, arguments.out));
  fmt::print(stderr, "fenkit: warming the cache...\n");
  warmTheCache(grader, assignment);

  Site site(room, grader, address, std::move(pageFiles));
  const HttpSite handlerFor = [&](const HttpRequest& request) { return site.handlerFor(request); };
  [[maybe_unused]] const auto server = listener.serve(handlerFor);
  [[maybe_unused]] const auto teachersServer =
      forTheTeacher ? forTheTeacher->serve(handlerFor) : nullptr;
  announce(arguments, listener, address, room);
  waitUntilInterrupted();
}

int runClassroom(Strings words) {
  if (!words.empty() && words[0] == "classroom") {
    words.erase(words.begin());
  }
  CommandLine line(commandName() + " classroom",
                   "Lets every student work in a browser, and shows the room on the projector.",
                   words);
  serveRoom(readRoomArguments(line));
}

}  // namespace
}  // namespace fenkit

int main(int argc, char* argv[]) {
  return fenkit::runAsMain([&] { return fenkit::runClassroom({argv + 1, argv + argc}); });
}
