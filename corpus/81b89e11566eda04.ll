; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mcpu=x86-64-v3 -stress-regalloc=5 -greedy-reverse-local-assignment=1 -o - %s
; ModuleID = 'input.ll'
source_filename = "input.ll"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@data = internal global [16 x i64] [i64 -2167536299091540017, i64 -5374097508053930149, i64 5384145060140412190, i64 8482763695513007357, i64 3227199063806202697, i64 -1689795316836974632, i64 -7156964734389288871, i64 -7000800493262582744, i64 3713492671945720334, i64 -9113797667685315029, i64 -5406319105092690795, i64 -7679375147472147567, i64 -3603572346797505800, i64 -6550669420973216195, i64 -4346761954049278556, i64 399502555309540419], align 8

declare i64 @rafuzz_mix(i64, i64)

; Function Attrs: nounwind
define i64 @main() #0 {
  %1 = load i64, ptr getelementptr (i64, ptr @data, i64 10), align 8
  %2 = load i64, ptr getelementptr (i64, ptr @data, i64 3), align 8
  %3 = trunc i64 %2 to i8
  %4 = load i64, ptr getelementptr (i64, ptr @data, i64 9), align 8
  %5 = load i64, ptr getelementptr (i64, ptr @data, i64 11), align 8
  %6 = trunc i64 %5 to i8
  %7 = load i64, ptr getelementptr (i64, ptr @data, i64 9), align 8
  %8 = trunc i64 %7 to i8
  store i64 %4, ptr getelementptr (i64, ptr @data, i64 5), align 8
  store i64 -3053496641958227344, ptr getelementptr (i64, ptr @data, i64 11), align 8
  %9 = xor i8 %3, %3
  %10 = add i8 %9, %9
  %11 = call { i8, i8, i8 } asm sideeffect "", "=Q,=r,=R,0,1,2"(i8 %10, i8 %6, i8 %10)
  %12 = extractvalue { i8, i8, i8 } %11, 0
  %13 = extractvalue { i8, i8, i8 } %11, 1
  %14 = extractvalue { i8, i8, i8 } %11, 2
  br label %15

15:                                               ; preds = %15, %0
  %.01 = phi i32 [ 3, %0 ], [ %21, %15 ]
  %.0 = phi i64 [ %1, %0 ], [ %20, %15 ]
  %16 = call i64 asm "xorq $2, $0; movq $0, %rbx; movq $0, %rsi; movq $0, %r12", "=Q,0,R,~{rbx},~{rsi},~{r12},~{flags}"(i64 %4, i64 6)
  %17 = or i64 %16, 1
  %18 = udiv i64 %.0, %17
  %19 = add i64 %18, %18
  %20 = xor i64 %19, %4
  store i64 %20, ptr getelementptr (i64, ptr @data, i64 5), align 8
  %21 = sub i32 %.01, 1
  %22 = icmp sgt i32 %21, 0
  br i1 %22, label %15, label %23, !prof !0

23:                                               ; preds = %15
  %24 = xor i64 6, 4
  %25 = icmp ult i8 %13, %14
  %26 = select i1 %25, i8 %13, i8 %14
  %27 = call i64 @rafuzz_mix(i64 -3053496641958227344, i64 -3053496641958227344)
  %28 = and i64 %20, %27
  %29 = call i64 @rafuzz_mix(i64 %4, i64 %4)
  %30 = trunc i64 %29 to i8
  %31 = mul i8 %8, %30
  %32 = and i8 %14, 7
  %33 = add i64 0, %28
  %34 = mul i64 %33, 3
  %35 = add i64 %34, -3053496641958227344
  %36 = mul i64 %35, 3
  %37 = add i64 %36, %24
  %38 = mul i64 %37, 3
  %39 = zext i8 %32 to i64
  %40 = add i64 %38, %39
  %41 = mul i64 %40, 3
  %42 = add i64 %41, %4
  %43 = mul i64 %42, 3
  %44 = zext i8 %26 to i64
  %45 = add i64 %43, %44
  %46 = mul i64 %45, 3
  %47 = zext i8 %31 to i64
  %48 = add i64 %46, %47
  ret i64 %48
}

attributes #0 = { nounwind }

!0 = !{!"branch_weights", i32 32, i32 32}
