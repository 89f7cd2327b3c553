// The program behind `fenkit show` and `fenkit demo`.
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <fstream>
#include <iostream>
#include <map>

#include "lesson.hpp"
#include "server.hpp"
#include "show.hpp"
#include "support/files.hpp"

namespace fenkit::demo {
namespace {

constexpr int kBadFen = 1;
constexpr int kWrongCall = 2;
constexpr int kDefaultPort = 8064;

constexpr const char* kShowFooter = R"(
The FEN may be one argument, or several as typed without quotes. With none, each
line of stdin is a FEN. Web addresses, PGN tags and EPD lines are read too.

Examples:
  fenkit show 4k3/8/8/8/8/8/4P3/4K3 w - -
  fenkit show --style svg "4k3/8/8/8/8/8/4P3/4K3 w - -" > slide.svg
  fenkit show --json < list.txt

Exit code: 0 if every FEN is valid, 1 if one is not, 2 for a wrong call.)";

class UsageWithFen : public CLI::Formatter {
 public:
  std::string make_usage(const CLI::App* /*app*/, std::string name) const override {
    return "Usage: " + name + " [OPTIONS] [FEN]\n";
  }
};

// The FEN is what CLI11 leaves over. As a positional it would lose the brackets of a PGN tag, and
// a faulty field such as "-K" would be an unknown option.
Strings fenArguments(const CLI::App& app) {
  Strings arguments = app.remaining();
  if (!arguments.empty() && arguments.front() == "--") {
    return {arguments.begin() + 1, arguments.end()};
  }
  for (const std::string& argument : arguments) {
    const bool isFirst = &argument == &arguments.front();
    if (argument.size() > (isFirst ? 1U : 2U) && argument.rfind(isFirst ? "-" : "--", 0) == 0) {
      throw CLI::ExtrasError({argument});
    }
  }
  return arguments == Strings{"-"} ? Strings() : arguments;
}

int runShow(CLI::App& app, int argc, char** argv) {
  const std::map<std::string, Style> styles{{"board", Style::kBoard},
                                            {"pipes", Style::kPipes},
                                            {"unicode", Style::kUnicode},
                                            {"svg", Style::kSvg}};
  std::string style = "board";
  ShowOptions options;
  app.description("Draws a FEN, or says what is wrong with it.");
  app.formatter(std::make_shared<UsageWithFen>());
  app.footer(kShowFooter + 1);
  app.allow_extras();
  app.add_option("--style", style, "board (the default), pipes, unicode or svg")
      ->type_name("STYLE");
  app.add_flag("--json", options.asJson, "Print one JSON record a line");
  app.parse(argc, argv);
  if (styles.count(style) == 0) {
    throw CLI::ValidationError("There is no style '" + style +
                               "'. Use board, pipes, unicode or svg.");
  }

  options.arguments = fenArguments(app);
  options.style = styles.at(style);
  options.useColor = !options.asJson && isatty(STDOUT_FILENO) == 1 && !environment("NO_COLOR") &&
                     environment("TERM") != "dumb";
  if (options.arguments.empty() && isatty(STDIN_FILENO) == 1) {
    std::cerr << "Type or paste one FEN a line. Ctrl+D ends.\n";
  }
  return show(options, *std::cin.rdbuf(), std::cout, std::cerr) ? 0 : kBadFen;
}

int runDemo(CLI::App& app, int argc, char** argv) {
  std::string port = std::to_string(kDefaultPort);
  std::string file;
  app.description("Serves the projector page, which steps through a FEN as it is parsed.");
  app.footer("Only this computer can reach the page. Press ? there for its keys.");
  auto* portOption =
      app.add_option("--port", port, "The port: " + port + " by default, 0 for any free one");
  auto* saveOption =
      app.add_option("--save", file, "Write the prepared boards as one HTML file, and stop");
  portOption->type_name("N");
  saveOption->type_name("FILE")->excludes(portOption);
  app.parse(argc, argv);

  if (saveOption->count() > 0) {
    const std::string page = lessonPage(false);
    if (!(std::ofstream(file, std::ios::binary) << page << std::flush)) {
      failWithErrno("write " + file);
    }
    std::cerr << "Saved " << printable(file) << '\n';
    return 0;
  }
  // By hand, since CLI11 reads "08064" as octal.
  if (!Pattern(R"(^\d{1,5}\z)").foundIn(port) || std::stoi(port) > 65535) {
    throw CLI::ValidationError("The port is a number from 0 to 65535, not '" + port + "'.");
  }
  serve(std::stoi(port), std::cout, std::cerr);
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
  CLI::App app("", "fenkit " + command);
  try {
    return (command == "show" ? runShow : runDemo)(app, argc - 1, argv + 1);
  } catch (const CLI::CallForHelp&) {
    std::cout << app.help();
    return 0;
  } catch (const CLI::ParseError& error) {
    std::cerr << app.get_name() << ": " << fenkit::printable(error.what()) << "\nRun '"
              << app.get_name() << " --help' for the options.\n";
  } catch (const std::ios_base::failure& error) {
    std::cerr << app.get_name() << ": Cannot read stdin: " << error.code().message() << ".\n";
  } catch (const std::exception& error) {
    std::cerr << app.get_name() << ": " << fenkit::printable(error.what()) << '\n';
  }
  return kWrongCall;
}
