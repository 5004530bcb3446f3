; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mcpu=x86-64-v3 -split-spill-mode=size -regalloc-eviction-max-interference-cutoff=3 -pass-remarks-missed=regalloc -rewrite-statepoints-for-gc -max-registers-for-gc-values=2 -use-registers-for-gc-values-in-landing-pad=1 -o - %s
; ModuleID = 'input.ll'
source_filename = "input.ll"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@__LLVM_StackMaps = external dso_local global i8

define i64 @main() gc "statepoint-example" {
  call void @rafuzz_gc_start(ptr @__LLVM_StackMaps, ptr null) #0
  %1 = lshr i64 -1875112900786260091, 27
  %2 = call i64 @rafuzz_gc_poll(i64 %1) [ "deopt"() ]
  %3 = mul i64 -1875112900786260091, 1000003
  %4 = add i64 %3, %2
  %5 = mul i64 %4, 1000003
  %6 = add i64 %5, 4
  %7 = mul i64 %6, 1000003
  %8 = add i64 %7, 3
  %9 = mul i64 %8, 1000003
  %10 = add i64 %9, 2
  %11 = mul i64 %10, 1000003
  %12 = add i64 %11, 1
  %13 = mul i64 %12, 1000003
  %14 = add i64 %13, 0
  %15 = lshr i64 %14, 12
  %16 = call ptr addrspace(1) @rafuzz_gc_new(i64 %15) [ "deopt"(i32 0, i64 %10, i32 0, i64 %12) ]
  %17 = lshr i64 %14, 19
  %18 = call ptr addrspace(1) @rafuzz_gc_new(i64 %17) [ "deopt"(i32 0, i64 %6, i32 0, i64 %6, i32 1, ptr addrspace(1) %16, i32 0, i64 %8) ]
  %19 = lshr i64 %14, 26
  %20 = call ptr addrspace(1) @rafuzz_gc_new(i64 %19) [ "deopt"(i32 1, ptr addrspace(1) %16, i32 0, i64 136, i32 0, i64 %10, i32 0, i64 %12, i32 1, ptr addrspace(1) %18, i32 1, ptr addrspace(1) %18) ]
  %21 = getelementptr i64, ptr addrspace(1) %18, i64 -11
  %22 = lshr i64 %14, 32
  %23 = trunc i64 %22 to i1
  %24 = zext i1 %23 to i64
  %25 = getelementptr i64, ptr addrspace(1) %21, i64 %24
  %26 = getelementptr i64, ptr addrspace(1) %25, i64 10
  %27 = getelementptr i64, ptr addrspace(1) %26, i64 2
  %28 = getelementptr i64, ptr addrspace(1) %16, i64 -18
  %29 = lshr i64 %14, 9
  %30 = trunc i64 %29 to i1
  %31 = zext i1 %30 to i64
  %32 = getelementptr i64, ptr addrspace(1) %28, i64 %31
  %33 = getelementptr i64, ptr addrspace(1) %32, i64 -17
  %34 = bitcast ptr addrspace(1) %33 to ptr addrspace(1)
  %35 = getelementptr i64, ptr addrspace(1) %34, i64 36
  %36 = getelementptr i64, ptr addrspace(1) %27, i64 4
  %37 = getelementptr i64, ptr addrspace(1) %27, i64 -8
  %38 = lshr i64 %14, 9
  %39 = trunc i64 %38 to i1
  %40 = zext i1 %39 to i64
  %41 = getelementptr i64, ptr addrspace(1) %37, i64 %40
  %42 = getelementptr i64, ptr addrspace(1) %41, i64 0
  %43 = getelementptr i64, ptr addrspace(1) %42, i64 18
  %44 = lshr i64 %14, 27
  %45 = trunc i64 %44 to i1
  %46 = zext i1 %45 to i64
  %47 = getelementptr i64, ptr addrspace(1) %43, i64 %46
  %48 = getelementptr i64, ptr addrspace(1) %47, i64 -7
  %49 = getelementptr i64, ptr addrspace(1) %48, i64 -9
  %50 = getelementptr i64, ptr addrspace(1) %49, i64 -2
  %51 = getelementptr i64, ptr addrspace(1) %50, i64 6
  %52 = getelementptr i64, ptr addrspace(1) %51, i64 3
  %53 = getelementptr i64, ptr addrspace(1) %16, i64 2
  %54 = lshr i64 %14, 27
  %55 = trunc i64 %54 to i1
  %56 = zext i1 %55 to i64
  %57 = getelementptr i64, ptr addrspace(1) %53, i64 %56
  %58 = bitcast ptr addrspace(1) %57 to ptr addrspace(1)
  %59 = getelementptr i64, ptr addrspace(1) %58, i64 14
  %60 = getelementptr i64, ptr addrspace(1) %59, i64 4
  %61 = lshr i64 %14, 34
  %62 = trunc i64 %61 to i1
  %63 = zext i1 %62 to i64
  %64 = getelementptr i64, ptr addrspace(1) %60, i64 %63
  %65 = getelementptr i64, ptr addrspace(1) %64, i64 15
  %66 = getelementptr i64, ptr addrspace(1) %65, i64 10
  %67 = getelementptr i64, ptr addrspace(1) %66, i64 -6
  %68 = getelementptr i64, ptr addrspace(1) %67, i64 -37
  %69 = lshr i64 %14, 19
  %70 = trunc i64 %69 to i1
  %71 = zext i1 %70 to i64
  %72 = getelementptr i64, ptr addrspace(1) %52, i64 %71
  %73 = getelementptr i64, ptr addrspace(1) %72, i64 0
  %74 = getelementptr i64, ptr addrspace(1) %36, i64 -5
  %75 = bitcast ptr addrspace(1) %74 to ptr addrspace(1)
  %76 = getelementptr i64, ptr addrspace(1) %75, i64 9
  %77 = lshr i64 %14, 40
  %78 = trunc i64 %77 to i1
  %79 = zext i1 %78 to i64
  %80 = getelementptr i64, ptr addrspace(1) %16, i64 %79
  %81 = lshr i64 %14, 33
  %82 = trunc i64 %81 to i1
  %83 = zext i1 %82 to i64
  %84 = getelementptr i64, ptr addrspace(1) %80, i64 %83
  %85 = getelementptr i64, ptr addrspace(1) %84, i64 9
  %86 = getelementptr i64, ptr addrspace(1) %85, i64 5
  %87 = getelementptr i64, ptr addrspace(1) %86, i64 -15
  %88 = getelementptr i64, ptr addrspace(1) %87, i64 2
  %89 = lshr i64 %14, 20
  %90 = call i64 @rafuzz_gc_poll(i64 %89) [ "deopt"(i32 1, ptr addrspace(1) %20, i32 1, ptr addrspace(1) %18, i32 1, ptr addrspace(1) %18, i32 1, ptr addrspace(1) %18, i32 0, i64 %12) ]
  %91 = mul i64 %14, 1000003
  %92 = add i64 %91, %90
  %93 = lshr i64 %92, 35
  %94 = call i64 @rafuzz_gc_poll(i64 %93) [ "deopt"(i32 0, i64 %6) ]
  %95 = mul i64 %92, 1000003
  %96 = add i64 %95, %94
  %97 = getelementptr i64, ptr addrspace(1) %16, i64 -1
  store ptr addrspace(1) %16, ptr addrspace(1) %97, align 8
  store i64 %96, ptr addrspace(1) %27, align 8
  %98 = load i64, ptr addrspace(1) %18, align 8
  %99 = mul i64 %96, 1000003
  %100 = add i64 %99, %98
  %101 = load i64, ptr addrspace(1) %27, align 8
  %102 = mul i64 %100, 1000003
  %103 = add i64 %102, %101
  %104 = load i64, ptr addrspace(1) %36, align 8
  %105 = mul i64 %103, 1000003
  %106 = add i64 %105, %104
  %107 = load i64, ptr addrspace(1) %52, align 8
  %108 = mul i64 %106, 1000003
  %109 = add i64 %108, %107
  %110 = load i64, ptr addrspace(1) %53, align 8
  %111 = mul i64 %109, 1000003
  %112 = add i64 %111, %110
  %113 = load i64, ptr addrspace(1) %88, align 8
  %114 = mul i64 %112, 1000003
  %115 = add i64 %114, %113
  %116 = load i64, ptr addrspace(1) %73, align 8
  %117 = mul i64 %115, 1000003
  %118 = add i64 %117, %116
  ret i64 %118
}

declare ptr addrspace(1) @rafuzz_gc_new(i64)

declare i64 @rafuzz_gc_poll(i64)

declare void @rafuzz_gc_start(ptr, ptr)

attributes #0 = { "gc-leaf-function" }
