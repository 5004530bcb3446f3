#include "driver/campaign/CPUTime.h"
#include <filesystem>
#include <fstream>
#include <sys/resource.h>
#include <unistd.h>

namespace rafuzz {

double cpuSeconds() {
  double Sum = 0;
  for (int Who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage Usage;
    getrusage(Who, &Usage);
    for (timeval Time : {Usage.ru_utime, Usage.ru_stime})
      Sum += Time.tv_sec + Time.tv_usec / 1e6;
  }
  return Sum;
}

static double ticksBelow(const std::string &Process) {
  double Sum = 0;
  std::error_code Gone;
  for (std::filesystem::directory_iterator Thread(Process + "/task", Gone), End;
       Thread != End; Thread.increment(Gone)) {
    std::ifstream Children(Thread->path() / "children");
    for (std::string Child; Children >> Child;) {
      // Fields 14 to 17 are its own times and those of its ended children.
      std::ifstream Status("/proc/" + Child + "/stat");
      std::string Word;
      std::getline(Status, Word, ')');
      for (int Field = 3; Field <= 17 && Status >> Word; ++Field)
        Sum += Field >= 14 ? std::strtod(Word.c_str(), nullptr) : 0;
      Sum += ticksBelow("/proc/" + Child);
    }
  }
  return Sum;
}

double runningCPUSeconds() {
  return ticksBelow("/proc/self") / sysconf(_SC_CLK_TCK);
}

} // namespace rafuzz
