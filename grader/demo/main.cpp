// The program behind `fenkit show` and `fenkit demo`.
#include <unistd.h>

#include <fstream>
#include <iostream>
#include <map>

#include "lesson.hpp"
#include "server.hpp"
#include "show.hpp"
#include "support/command_line.hpp"
#include "support/files.hpp"

namespace fenkit::demo {
namespace {

constexpr int kBadFen = 1;
constexpr int kWrongCall = 2;
constexpr uint64_t kDefaultPort = 8064;

constexpr const char* kShowFooter =
    R"(The other words are the FEN, with or without quotes. With none, each line of stdin is one.
Web addresses, PGN tags and EPD lines are read too.

Examples:
  fenkit show 4k3/8/8/8/8/8/4P3/4K3 w - -
  fenkit show --style svg "4k3/8/8/8/8/8/4P3/4K3 w - -" > slide.svg
  fenkit show --json < list.txt

Exit code: 0 if every FEN is valid, 1 if one is not, 2 for a wrong call.)";

int runShow(const Strings& words) {
  const std::map<std::string, Style> styles{{"board", Style::kBoard},
                                            {"pipes", Style::kPipes},
                                            {"unicode", Style::kUnicode},
                                            {"svg", Style::kSvg}};
  std::string style = "board";
  ShowOptions options;
  CommandLine line("fenkit show", "Draws a FEN, or says what is wrong with it.", words);
  line.add_option("--style", style, "board (the default), pipes, unicode or svg")
      ->option_text("STYLE");
  line.add_flag("--json", options.asJson, "Print one JSON record a line");
  line.footer(kShowFooter);
  options.arguments = line.readWithInput();
  if (!styles.contains(style)) {
    throw UsageError("There is no style '" + style + "'. Use board, pipes, unicode or svg.");
  }
  if (options.arguments == Strings{"-"}) {
    options.arguments.clear();
  }
  options.style = styles.at(style);
  options.useColor = !options.asJson && isatty(STDOUT_FILENO) == 1 && !environment("NO_COLOR") &&
                     environment("TERM") != "dumb";
  if (options.arguments.empty() && isatty(STDIN_FILENO) == 1) {
    std::cerr << "Type or paste one FEN a line. Ctrl+D ends.\n";
  }
  return show(options, *std::cin.rdbuf(), std::cout, std::cerr) ? 0 : kBadFen;
}

int runDemo(const Strings& words) {
  uint64_t port = kDefaultPort;
  std::string file;
  CommandLine line("fenkit demo",
                   "Serves the projector page, which steps through a FEN as it is parsed.", words);
  line.addNumber("--port", port, 0, UINT16_MAX,
                 "The port: " + std::to_string(port) + " by default, 0 for any free one");
  line.add_option("--save", file, "Write the prepared boards as one HTML file, and stop")
      ->option_text("FILE")
      ->excludes("--port");
  line.footer("Only this computer can reach the page. Press ? there for its keys.");
  line.read();
  if (line.count("--save") > 0) {
    const std::string page = lessonPage(false);
    if (!(std::ofstream(file, std::ios::binary) << page << std::flush)) {
      failWithErrno("write " + file);
    }
    std::cerr << "Saved " << printable(file) << '\n';
    return 0;
  }
  serve(static_cast<int>(port), std::cout, std::cerr);
  return 0;
}

}  // namespace
}  // namespace fenkit::demo

int main(int argc, char** argv) {
  using namespace fenkit::demo;
  std::ios::sync_with_stdio(false);
  const std::string command = argc > 1 ? argv[1] : "";
  if (command != "show" && command != "demo") {
    std::cerr << "Usage: fenkit show [OPTIONS] [FEN]\n       fenkit demo [OPTIONS]\n";
    return kWrongCall;
  }
  const std::string name = "fenkit " + command;
  try {
    return (command == "show" ? runShow : runDemo)({argv + 2, argv + argc});
  } catch (const fenkit::HelpShown&) {
    return 0;
  } catch (const std::ios_base::failure& error) {
    std::cerr << name << ": Cannot read stdin: " << error.code().message() << ".\n";
  } catch (const std::exception& error) {
    std::cerr << name << ": " << fenkit::printableLines(error.what()) << '\n';
  }
  return kWrongCall;
}
