#pragma once

namespace fenkit {

// The whole of main(), which is kept this small so that it takes no time to compile.
int runCommandLine(int argc, char* argv[]);

}  // namespace fenkit
