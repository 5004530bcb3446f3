; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -stop-before=prologepilog -o - %s
; ModuleID = 'input.ll'
source_filename = "input.ll"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@memory = external addrspace(1) global [128 x i64]

define i64 @main(i64 %0, i64 %1, i64 %2, i64 %3, i64 %4, i64 %5, i64 %6) {
  %8 = and i64 %1, 4
  %9 = load <2 x i64>, ptr addrspace(1) @memory, align 16
  %10 = load <2 x i64>, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 48), align 16
  %11 = sub <2 x i64> %9, %10
  store volatile <2 x i64> %11, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 24), align 16
  br label %12

12:                                               ; preds = %12, %7
  %.0 = phi i64 [ %6, %7 ], [ %18, %12 ]
  %13 = add i64 %0, %5
  %14 = load <2 x i64>, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 56), align 16
  store volatile <2 x i64> %14, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 16), align 16
  %15 = load <2 x i64>, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 16), align 16
  %16 = load <2 x i64>, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 48), align 16
  %17 = add <2 x i64> %15, %16
  store volatile <2 x i64> %17, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 48), align 16
  %18 = mul i64 %.0, 5
  %19 = load <2 x i64>, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 56), align 16
  %20 = shufflevector <2 x i64> %19, <2 x i64> splat (i64 3), <2 x i32> <i32 1, i32 2>
  store volatile <2 x i64> %20, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 32), align 16
  %21 = icmp ult i64 %18, %2
  br i1 %21, label %12, label %22, !prof !0

22:                                               ; preds = %12
  %23 = load <2 x i64>, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 32), align 16
  %24 = load <2 x i64>, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 32), align 16
  %25 = add <2 x i64> %23, %24
  store volatile <2 x i64> %25, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 56), align 16
  %26 = icmp ult i64 %2, %0
  br i1 %26, label %34, label %27, !prof !1

27:                                               ; preds = %27, %22
  %28 = load <2 x i64>, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 32), align 16
  %29 = load <2 x i64>, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 16), align 16
  %30 = shufflevector <2 x i64> %28, <2 x i64> %29, <2 x i32> <i32 0, i32 3>
  store volatile <2 x i64> %30, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 24), align 16
  %31 = load <2 x i64>, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 56), align 16
  %32 = add <2 x i64> %31, zeroinitializer
  store volatile <2 x i64> %32, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 56), align 16
  %33 = icmp sgt i64 %0, %0
  br i1 %33, label %27, label %34, !prof !2

34:                                               ; preds = %27, %22
  %35 = load <2 x i64>, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 32), align 16
  %36 = load <2 x i64>, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 24), align 16
  %37 = mul <2 x i64> %35, %36
  store volatile <2 x i64> %37, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 56), align 16
  %38 = load <2 x i64>, ptr addrspace(1) @memory, align 16
  store volatile <2 x i64> %38, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 40), align 16
  %39 = load <2 x i64>, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 16), align 16
  %40 = load <2 x i64>, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 16), align 16
  %41 = and <2 x i64> %39, %40
  store volatile <2 x i64> %41, ptr addrspace(1) @memory, align 16
  store volatile i64 %0, ptr addrspace(1) @memory, align 8
  store volatile i64 %1, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 8), align 8
  store volatile i64 %5, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 8), align 8
  store volatile i64 %5, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 48), align 8
  store volatile i64 %8, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 8), align 8
  store volatile i64 %5, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 8), align 8
  store volatile i64 %18, ptr addrspace(1) @memory, align 8
  ret i64 %0
}

declare i64 @callee(i64)

!0 = !{!"branch_weights", i32 4, i32 60}
!1 = !{!"branch_weights", i32 32, i32 32}
!2 = !{!"branch_weights", i32 1, i32 63}
