#version 450
layout(binding = 0) buffer Machine { int total; int ops[8]; } vm;

void main() {
  for (int i = 0; i < 8; ++i) {
    switch (vm.ops[i]) {
      case 0:
        if (vm.total < 0) {
          if (i == 0) continue;
          if (i == 1) break;
          vm.total = 0;
        }
        vm.total *= 2;
      case 1:
        vm.total += 1;
    }
    vm.ops[i] = 0;
  }
}
