# For ndk-build: include this file, and add celfray to LOCAL_STATIC_LIBRARIES.
LOCAL_PATH := $(call my-dir)
ifneq ($(wildcard $(LOCAL_PATH)/lib/$(TARGET_ARCH_ABI)/libcelfray.a),)
include $(CLEAR_VARS)
LOCAL_MODULE := celfray
LOCAL_SRC_FILES := lib/$(TARGET_ARCH_ABI)/libcelfray.a
LOCAL_EXPORT_C_INCLUDES := $(LOCAL_PATH)/include
LOCAL_EXPORT_LDLIBS := -ldl -llog -lm
include $(PREBUILT_STATIC_LIBRARY)
endif
