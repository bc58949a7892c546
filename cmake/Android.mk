# For ndk-build: include this file of each ABI's SDK, and add celfray to LOCAL_STATIC_LIBRARIES.
ifeq ($(TARGET_ARCH_ABI),@android_abi@)
LOCAL_PATH := $(call my-dir)
include $(CLEAR_VARS)
LOCAL_MODULE := celfray
LOCAL_SRC_FILES := lib/libcelfray.a
LOCAL_EXPORT_C_INCLUDES := $(LOCAL_PATH)/include
LOCAL_EXPORT_LDLIBS := -ldl -llog -lm
include $(PREBUILT_STATIC_LIBRARY)
endif
