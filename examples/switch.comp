#version 450
layout(binding = 0) buffer Machine { int total; int ops[8]; } vm;

void main() {
  for (int i = 0; i < 8; ++i) {
    switch (vm.ops[i]) {
      case 0: continue;
      case 1: vm.total *= 2;  // falls through
      case 2: vm.total += 1; break;
    }
    vm.ops[i] = 0;
  }
}
