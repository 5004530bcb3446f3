; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -greedy-reverse-local-assignment=1 -lcr-max-depth=2 -stop-before=prologepilog
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@memory = external addrspace(1) global [128 x i64]

define fastcc i16 @main(i16 %0, i16 %1, i16 %2, i16 %3, i16 %4, i16 %5, i16 %6, i16 %7, i16 %8) {
  %10 = load <8 x i16>, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 24), align 16
  %11 = load <8 x i16>, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 8), align 16
  %12 = load <8 x i16>, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 16), align 16
  %13 = load <8 x i16>, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 48), align 16
  %14 = sub <8 x i16> %11, %13
  %15 = load <8 x i16>, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 8), align 16
  %16 = sub <8 x i16> %15, %11
  store volatile <8 x i16> %16, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 8), align 16
  %17 = icmp sgt i16 %7, %1
  %18 = select i1 %17, i16 %7, i16 %1
  br label %19

19:                                               ; preds = %52, %48, %35, %9
  %.010 = phi <8 x i16> [ %10, %9 ], [ %44, %35 ], [ %.111, %48 ], [ %.111, %52 ]
  %.04 = phi <8 x i16> [ %11, %9 ], [ %37, %35 ], [ %.26, %48 ], [ %.26, %52 ]
  %.0 = phi i16 [ %0, %9 ], [ %.1, %35 ], [ %.2, %48 ], [ %.2, %52 ]
  %20 = and <8 x i16> %.010, zeroinitializer
  store volatile <8 x i16> %20, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 40), align 16
  %21 = and i16 %6, 2
  %22 = insertelement <8 x i16> %.04, i16 %21, i64 0
  %23 = extractelement <8 x i16> %14, i64 1
  %24 = extractelement <8 x i16> splat (i16 -16680), i64 0
  %25 = icmp sgt i16 %23, %24
  br i1 %25, label %35, label %26, !prof !0

26:                                               ; preds = %19
  %27 = extractelement <8 x i16> %22, i64 1
  %28 = mul i16 %18, %27
  %29 = shufflevector <8 x i16> %14, <8 x i16> splat (i16 -16680), <8 x i32> <i32 9, i32 11, i32 10, i32 14, i32 15, i32 7, i32 15, i32 14>
  %30 = sub i16 %18, %8
  %31 = insertelement <8 x i16> %.010, i16 %30, i64 0
  %32 = extractelement <8 x i16> splat (i16 -16680), i64 1
  %33 = extractelement <8 x i16> %31, i64 1
  %34 = icmp sgt i16 %32, %33
  br i1 %34, label %48, label %35, !prof !0

35:                                               ; preds = %26, %19
  %.15 = phi <8 x i16> [ %22, %19 ], [ %29, %26 ]
  %.1 = phi i16 [ %.0, %19 ], [ %28, %26 ]
  %36 = sub i16 %2, %.1
  %37 = insertelement <8 x i16> %.15, i16 %36, i64 1
  %38 = add <8 x i16> splat (i16 -16680), %37
  store volatile <8 x i16> %38, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 48), align 16
  %39 = icmp ult <8 x i16> %37, splat (i16 2)
  %40 = select <8 x i1> %39, <8 x i16> %37, <8 x i16> splat (i16 2)
  store volatile <8 x i16> %40, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 16), align 16
  %41 = load <8 x i16>, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 48), align 16
  %42 = sub <8 x i16> splat (i16 -16680), %41
  store volatile <8 x i16> %42, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 40), align 16
  %43 = load <8 x i16>, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 32), align 16
  store volatile <8 x i16> %43, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 32), align 16
  %44 = add <8 x i16> splat (i16 -16680), splat (i16 -16680)
  %45 = load <8 x i16>, ptr addrspace(1) @memory, align 16
  %46 = shufflevector <8 x i16> %45, <8 x i16> %14, <8 x i32> <i32 5, i32 14, i32 2, i32 10, i32 7, i32 2, i32 2, i32 13>
  store volatile <8 x i16> %46, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 24), align 16
  %47 = icmp ult i16 %2, %7
  br i1 %47, label %19, label %48, !prof !1

48:                                               ; preds = %35, %26
  %.111 = phi <8 x i16> [ %44, %35 ], [ %31, %26 ]
  %.26 = phi <8 x i16> [ %37, %35 ], [ %29, %26 ]
  %.2 = phi i16 [ %.1, %35 ], [ %28, %26 ]
  %49 = add <8 x i16> %.26, %.111
  store volatile <8 x i16> %49, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 32), align 16
  %50 = extractelement <8 x i16> %.26, i64 0
  %51 = icmp sgt i16 %50, %5
  br i1 %51, label %19, label %52, !prof !2

52:                                               ; preds = %48
  %53 = mul i16 %7, %.2
  %54 = extractelement <8 x i16> splat (i16 -16680), i64 0
  %55 = icmp sgt i16 %8, %54
  br i1 %55, label %19, label %56, !prof !0

56:                                               ; preds = %52
  %57 = or <8 x i16> %.26, splat (i16 7)
  %58 = icmp sgt i16 %5, %5
  br i1 %58, label %63, label %59, !prof !0

59:                                               ; preds = %56
  %60 = xor i16 %2, %7
  %61 = extractelement <8 x i16> %57, i64 0
  %62 = icmp sgt i16 %61, %5
  br i1 %62, label %63, label %71, !prof !3

63:                                               ; preds = %59, %56
  %.07 = phi i16 [ %6, %56 ], [ %60, %59 ]
  %64 = xor <8 x i16> splat (i16 -16680), %14
  %65 = extractelement <8 x i16> %.111, i64 1
  %66 = or i16 %2, 1
  %67 = urem i16 %65, %66
  %68 = or i16 %1, %5
  %69 = insertelement <8 x i16> splat (i16 -16680), i16 %68, i64 0
  %70 = icmp ult i16 %5, %.07
  br i1 %70, label %71, label %80, !prof !0

71:                                               ; preds = %71, %63, %59
  %.18 = phi i16 [ %.07, %63 ], [ %.18, %71 ], [ %60, %59 ]
  %.02 = phi i16 [ %67, %63 ], [ %.02, %71 ], [ %2, %59 ]
  %72 = icmp ult <8 x i16> %57, splat (i16 7140)
  %73 = select <8 x i1> %72, <8 x i16> %57, <8 x i16> splat (i16 7140)
  %74 = or <8 x i16> %.111, %73
  %75 = extractelement <8 x i16> %73, i64 0
  %76 = add i16 %.2, %75
  %77 = insertelement <8 x i16> %73, i16 %76, i64 1
  %78 = extractelement <8 x i16> %77, i64 1
  %79 = icmp sgt i16 %78, %.2
  br i1 %79, label %71, label %80, !prof !1

80:                                               ; preds = %71, %63
  %.012 = phi <8 x i16> [ %77, %71 ], [ %69, %63 ]
  %.29 = phi i16 [ %.18, %71 ], [ %.07, %63 ]
  %.13 = phi i16 [ %.02, %71 ], [ %67, %63 ]
  %.01 = phi <8 x i16> [ %74, %71 ], [ %64, %63 ]
  store volatile i16 %.2, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 40), align 2
  store volatile i16 %1, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 16), align 2
  store volatile i16 %.13, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 16), align 2
  store volatile i16 %53, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 40), align 2
  store volatile i16 %5, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 56), align 2
  store volatile i16 %.29, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 8), align 2
  store volatile i16 %7, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 40), align 2
  store volatile i16 %8, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 56), align 2
  store volatile <8 x i16> %.012, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 48), align 16
  store volatile <8 x i16> %.111, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 24), align 16
  store volatile <8 x i16> %57, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 32), align 16
  store volatile <8 x i16> %.01, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @memory, i64 24), align 16
  ret i16 %.29
}

declare i16 @callee(i16, i16, i16, i16, i16, i16, i16, i16, i16)

!0 = !{!"branch_weights", i32 32, i32 32}
!1 = !{!"branch_weights", i32 60, i32 4}
!2 = !{!"branch_weights", i32 63, i32 1}
!3 = !{!"branch_weights", i32 1, i32 63}
