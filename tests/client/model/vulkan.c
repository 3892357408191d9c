/* All of lavapipe's memory is the program's own, so textures and the screen are linear images that are read
 * and written in place, with no staging. Each drawing is one submission, which is waited for. */
#include "client/model/vulkan.h"

#include "base/util/strmap.h"
#include "support/testing.h"

#include <stdio.h>
#include <string.h>
#include <vulkan/vulkan.h>
#include <xxhash.h>

#define PIXEL_FORMAT VK_FORMAT_R8G8B8A8_UNORM
#define CHECK(call) REQUIRE((call) == VK_SUCCESS, "Vulkan refuses %.30s", #call)

enum { MOST_DEVICES = 16 };

/* The contents of the one buffer. */
struct buffers {
    uint8_t blocks[BLOCK_COUNT][BLOCK_SIZE];
    uint16_t indexes[MOST_QUADS * QUAD_INDEXES];
    struct vertex vertices[LAST_BASE_VERTEX + 4 * MOST_QUADS];
};

struct vulkan_texture {
    VkImage image;
    VkDeviceMemory memory;
    VkDescriptorImageInfo binding;
    struct image mapped;
};

struct vulkan {
    VkInstance instance;
    VkDevice device;
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer commands;
    PFN_vkCmdPushDescriptorSetKHR push_descriptors;
    VkDescriptorSetLayout bindings;
    VkPipelineLayout layout;
    VkSampler nearest, filtered;
    VkBuffer buffer;
    VkDeviceMemory buffer_memory;
    struct buffers *mapped;
    struct vulkan_texture *screen;
    VkPipeline *pipelines;
    size_t pipeline_count;
    struct strmap numbers; /* of the pipelines, by the hashes of their modules */
};

static VkPhysicalDevice find_lavapipe(VkInstance instance) {
    VkPhysicalDevice devices[MOST_DEVICES];
    uint32_t count = MOST_DEVICES;
    if (vkEnumeratePhysicalDevices(instance, &count, devices) < VK_SUCCESS) {
        return VK_NULL_HANDLE;
    }
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(devices[i], &properties);
        if (properties.vendorID == VK_VENDOR_ID_MESA && properties.apiVersion >= VK_API_VERSION_1_3) {
            return devices[i];
        }
    }
    return VK_NULL_HANDLE;
}

static bool open_device(struct vulkan *vulkan) {
    VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo instance = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                     .pApplicationInfo = &application};
    if (vkCreateInstance(&instance, NULL, &vulkan->instance) != VK_SUCCESS) {
        return false;
    }
    VkPhysicalDevice lavapipe = find_lavapipe(vulkan->instance);
    VkPhysicalDeviceVulkan13Features features = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                                 .dynamicRendering = VK_TRUE};
    VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo device = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                 &features,
                                 .queueCreateInfoCount = 1,
                                 .pQueueCreateInfos = &queue,
                                 .enabledExtensionCount = 1,
                                 .ppEnabledExtensionNames =
                                     &(const char *){VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME}};
    return lavapipe && vkCreateDevice(lavapipe, &device, NULL, &vulkan->device) == VK_SUCCESS;
}

static void make_commands(struct vulkan *vulkan) {
    vkGetDeviceQueue(vulkan->device, 0, 0, &vulkan->queue);
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT};
    CHECK(vkCreateCommandPool(vulkan->device, &pool, NULL, &vulkan->pool));
    VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = vulkan->pool, .commandBufferCount = 1};
    CHECK(vkAllocateCommandBuffers(vulkan->device, &commands, &vulkan->commands));
    vulkan->push_descriptors =
        (PFN_vkCmdPushDescriptorSetKHR)vkGetDeviceProcAddr(vulkan->device, "vkCmdPushDescriptorSetKHR");
}

static void begin_commands(const struct vulkan *vulkan) {
    VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    CHECK(vkBeginCommandBuffer(vulkan->commands, &begin));
}

/* Afterwards the program may read and write all memory. */
static void run_commands(const struct vulkan *vulkan) {
    VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_HOST_READ_BIT | VK_ACCESS_HOST_WRITE_BIT};
    vkCmdPipelineBarrier(vulkan->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0,
                         1, &barrier, 0, NULL, 0, NULL);
    CHECK(vkEndCommandBuffer(vulkan->commands));
    VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                           .pCommandBuffers = &vulkan->commands};
    CHECK(vkQueueSubmit(vulkan->queue, 1, &submit, VK_NULL_HANDLE));
    CHECK(vkQueueWaitIdle(vulkan->queue));
}

static VkDescriptorType type_of_binding(uint32_t binding) {
    return binding < BLOCK_COUNT ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                                 : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
}

static void make_layout(struct vulkan *vulkan) {
    VkDescriptorSetLayoutBinding bindings[BINDING_COUNT];
    for (uint32_t i = 0; i < BINDING_COUNT; i++) {
        bindings[i] = (VkDescriptorSetLayoutBinding){
            i, type_of_binding(i), 1, VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT, NULL};
    }
    VkDescriptorSetLayoutCreateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                           .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR,
                                           .bindingCount = BINDING_COUNT, .pBindings = bindings};
    CHECK(vkCreateDescriptorSetLayout(vulkan->device, &set, NULL, &vulkan->bindings));
    VkPipelineLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1,
                                         .pSetLayouts = &vulkan->bindings};
    CHECK(vkCreatePipelineLayout(vulkan->device, &layout, NULL, &vulkan->layout));
}

/* It repeats, which is the default. */
static VkSampler make_sampler(const struct vulkan *vulkan, VkFilter filter) {
    VkSampler sampler = VK_NULL_HANDLE;
    VkSamplerCreateInfo info = {VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO, .magFilter = filter,
                                .minFilter = filter};
    CHECK(vkCreateSampler(vulkan->device, &info, NULL, &sampler));
    return sampler;
}

/* Returns where it is mapped. lavapipe has one type of memory. */
static void *allocate(const struct vulkan *vulkan, VkDeviceSize size, VkDeviceMemory *memory) {
    void *mapped = NULL;
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = size};
    CHECK(vkAllocateMemory(vulkan->device, &info, NULL, memory));
    CHECK(vkMapMemory(vulkan->device, *memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    return mapped;
}

static void make_buffer(struct vulkan *vulkan) {
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = sizeof(struct buffers),
                               .usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                        VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT};
    CHECK(vkCreateBuffer(vulkan->device, &info, NULL, &vulkan->buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(vulkan->device, vulkan->buffer, &needs);
    vulkan->mapped = allocate(vulkan, needs.size, &vulkan->buffer_memory);
    CHECK(vkBindBufferMemory(vulkan->device, vulkan->buffer, vulkan->buffer_memory, 0));
    drawing_fill_indexes(vulkan->mapped->indexes);
}

static void make_view(const struct vulkan *vulkan, struct vulkan_texture *texture) {
    VkImageSubresourceRange whole = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = texture->image,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = PIXEL_FORMAT,
                                  .subresourceRange = whole};
    CHECK(vkCreateImageView(vulkan->device, &view, NULL, &texture->binding.imageView));
    texture->binding.imageLayout = VK_IMAGE_LAYOUT_GENERAL;
    VkImageMemoryBarrier barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                    .newLayout = VK_IMAGE_LAYOUT_GENERAL, .image = texture->image,
                                    .subresourceRange = whole};
    begin_commands(vulkan);
    vkCmdPipelineBarrier(vulkan->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
    run_commands(vulkan);
}

struct vulkan_texture *vulkan_texture(const struct vulkan *vulkan, int width, int height, bool filtered) {
    struct vulkan_texture *texture = mem_alloc(1, sizeof *texture);
    VkImageCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .imageType = VK_IMAGE_TYPE_2D,
                              .format = PIXEL_FORMAT,
                              .extent = {width, height, 1},
                              .mipLevels = 1,
                              .arrayLayers = 1,
                              .samples = VK_SAMPLE_COUNT_1_BIT,
                              .tiling = VK_IMAGE_TILING_LINEAR,
                              .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT};
    CHECK(vkCreateImage(vulkan->device, &info, NULL, &texture->image));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(vulkan->device, texture->image, &needs);
    union pixel *pixels = allocate(vulkan, needs.size, &texture->memory);
    CHECK(vkBindImageMemory(vulkan->device, texture->image, texture->memory, 0));
    VkSubresourceLayout rows;
    vkGetImageSubresourceLayout(vulkan->device, texture->image,
                                &(VkImageSubresource){.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT}, &rows);
    texture->mapped = (struct image){pixels + rows.offset / sizeof *pixels, width, height,
                                     (int)(rows.rowPitch / sizeof *pixels)};
    texture->binding.sampler = filtered ? vulkan->filtered : vulkan->nearest;
    make_view(vulkan, texture);
    return texture;
}

void vulkan_texture_paste(const struct vulkan_texture *texture, int x, int y, const struct image *image) {
    for (int row = 0; row < image->height; row++) {
        memcpy(image_row(&texture->mapped, y + row) + x, image_row(image, row),
               (size_t)image->width * sizeof *image->pixels);
    }
}

void vulkan_texture_free(const struct vulkan *vulkan, struct vulkan_texture *texture) {
    vkDestroyImageView(vulkan->device, texture->binding.imageView, NULL);
    vkDestroyImage(vulkan->device, texture->image, NULL);
    vkFreeMemory(vulkan->device, texture->memory, NULL);
    free(texture);
}

struct vulkan *vulkan_open(struct diag *diag) {
    struct vulkan *vulkan = mem_alloc(1, sizeof *vulkan);
    if (!open_device(vulkan)) {
        diag_error(diag, "no lavapipe with Vulkan 1.3; `make setup` installs Mesa");
        vkDestroyInstance(vulkan->instance, NULL);
        free(vulkan);
        return NULL;
    }
    make_commands(vulkan);
    make_layout(vulkan);
    make_buffer(vulkan);
    vulkan->nearest = make_sampler(vulkan, VK_FILTER_NEAREST);
    vulkan->filtered = make_sampler(vulkan, VK_FILTER_LINEAR);
    vulkan->screen = vulkan_texture(vulkan, LARGEST_SCREEN, LARGEST_SCREEN, false);
    return vulkan;
}

void vulkan_close(struct vulkan *vulkan) {
    for (size_t i = 0; i < vulkan->pipeline_count; i++) {
        vkDestroyPipeline(vulkan->device, vulkan->pipelines[i], NULL);
    }
    vulkan_texture_free(vulkan, vulkan->screen);
    vkDestroySampler(vulkan->device, vulkan->nearest, NULL);
    vkDestroySampler(vulkan->device, vulkan->filtered, NULL);
    vkDestroyBuffer(vulkan->device, vulkan->buffer, NULL);
    vkFreeMemory(vulkan->device, vulkan->buffer_memory, NULL);
    vkDestroyPipelineLayout(vulkan->device, vulkan->layout, NULL);
    vkDestroyDescriptorSetLayout(vulkan->device, vulkan->bindings, NULL);
    vkDestroyCommandPool(vulkan->device, vulkan->pool, NULL);
    vkDestroyDevice(vulkan->device, NULL);
    vkDestroyInstance(vulkan->instance, NULL);
    strmap_free(&vulkan->numbers);
    free(vulkan->pipelines);
    free(vulkan);
}

static VkPipelineShaderStageCreateInfo make_stage(const struct vulkan *vulkan, VkShaderStageFlagBits stage,
                                                  struct bytes module) {
    VkPipelineShaderStageCreateInfo result = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                              .stage = stage, .pName = "main"};
    VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = module.size,
                                     .pCode = (const void *)module.data};
    CHECK(vkCreateShaderModule(vulkan->device, &info, NULL, &result.module));
    return result;
}

static VkPipeline make_pipeline(const struct vulkan *vulkan,
                                const VkPipelineShaderStageCreateInfo stages[2]) {
    static const VkVertexInputAttributeDescription attributes[ATTRIBUTE_COUNT] = {
        {ATTRIBUTE_POSITION, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(struct vertex, position)},
        {ATTRIBUTE_COLOR, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(struct vertex, color)},
        {ATTRIBUTE_UV0, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(struct vertex, uv)},
        {ATTRIBUTE_UV2, 0, VK_FORMAT_R16G16_SINT, offsetof(struct vertex, light)}};
    static const VkPipelineColorBlendAttachmentState blending = {
        .blendEnable = VK_TRUE,
        .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
        .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
        .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT |
                          VK_COLOR_COMPONENT_A_BIT};
    static const VkDynamicState dynamic[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    VkPipelineRenderingCreateInfo target = {VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                            .colorAttachmentCount = 1,
                                            .pColorAttachmentFormats = &(VkFormat){PIXEL_FORMAT}};
    VkPipelineVertexInputStateCreateInfo input = {
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO, .vertexBindingDescriptionCount = 1,
        .pVertexBindingDescriptions = &(VkVertexInputBindingDescription){.stride = sizeof(struct vertex)},
        .vertexAttributeDescriptionCount = ATTRIBUTE_COUNT, .pVertexAttributeDescriptions = attributes};
    VkPipelineInputAssemblyStateCreateInfo assembly = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    VkPipelineViewportStateCreateInfo viewport = {VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                                  .viewportCount = 1, .scissorCount = 1};
    VkPipelineRasterizationStateCreateInfo raster = {
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo samples = {VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    VkPipelineColorBlendStateCreateInfo blend = {VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                 .attachmentCount = 1, .pAttachments = &blending};
    VkPipelineDynamicStateCreateInfo changing = {VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                 .dynamicStateCount = COUNT_OF(dynamic),
                                                 .pDynamicStates = dynamic};
    VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         &target,
                                         .stageCount = 2,
                                         .pStages = stages,
                                         .pVertexInputState = &input,
                                         .pInputAssemblyState = &assembly,
                                         .pViewportState = &viewport,
                                         .pRasterizationState = &raster,
                                         .pMultisampleState = &samples,
                                         .pColorBlendState = &blend,
                                         .pDynamicState = &changing,
                                         .layout = vulkan->layout};
    VkPipeline pipeline = VK_NULL_HANDLE;
    CHECK(vkCreateGraphicsPipelines(vulkan->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    return pipeline;
}

unsigned vulkan_pipeline(struct vulkan *vulkan, struct bytes vertex, struct bytes fragment) {
    char key[40];
    snprintf(key, sizeof key, "%llx %llx", (unsigned long long)XXH3_64bits(vertex.data, vertex.size),
             (unsigned long long)XXH3_64bits(fragment.data, fragment.size));
    size_t number = 0;
    if (!strmap_get(&vulkan->numbers, key, &number)) {
        VkPipelineShaderStageCreateInfo stages[] = {
            make_stage(vulkan, VK_SHADER_STAGE_VERTEX_BIT, vertex),
            make_stage(vulkan, VK_SHADER_STAGE_FRAGMENT_BIT, fragment)};
        /* A handle is a pointer. NOLINTNEXTLINE(bugprone-sizeof-expression) */
        APPEND(vulkan->pipelines, vulkan->pipeline_count, make_pipeline(vulkan, stages));
        vkDestroyShaderModule(vulkan->device, stages[0].module, NULL);
        vkDestroyShaderModule(vulkan->device, stages[1].module, NULL);
        number = vulkan->pipeline_count;
        strmap_put(&vulkan->numbers, key, number);
    }
    return (unsigned)number;
}

static void bind(const struct vulkan *vulkan, const struct texture *atlas, const struct texture *lightmap) {
    VkDescriptorBufferInfo blocks[BLOCK_COUNT];
    VkWriteDescriptorSet writes[BINDING_COUNT];
    for (uint32_t i = 0; i < BINDING_COUNT; i++) {
        writes[i] = (VkWriteDescriptorSet){VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstBinding = i,
                                           .descriptorCount = 1, .descriptorType = type_of_binding(i)};
    }
    for (size_t i = 0; i < BLOCK_COUNT; i++) {
        blocks[i] = (VkDescriptorBufferInfo){vulkan->buffer, i * BLOCK_SIZE, BLOCK_SIZE};
        writes[i].pBufferInfo = &blocks[i];
    }
    writes[BINDING_ATLAS].pImageInfo = &atlas->vulkan->binding;
    writes[BINDING_LIGHTMAP].pImageInfo = &lightmap->vulkan->binding;
    vulkan->push_descriptors(vulkan->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, vulkan->layout, 0,
                             BINDING_COUNT, writes);
}

static void begin_screen(const struct vulkan *vulkan, int width, int height) {
    VkRect2D area = {{0, 0}, {width, height}};
    VkRenderingAttachmentInfo colors = {
        VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, .imageView = vulkan->screen->binding.imageView,
        .imageLayout = VK_IMAGE_LAYOUT_GENERAL, .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
        .clearValue.color.float32 = {BACKDROP.r / 255.0F, BACKDROP.g / 255.0F, BACKDROP.b / 255.0F, 1}};
    VkRenderingInfo rendering = {VK_STRUCTURE_TYPE_RENDERING_INFO, .renderArea = area, .layerCount = 1,
                                 .colorAttachmentCount = 1, .pColorAttachments = &colors};
    vkCmdBeginRendering(vulkan->commands, &rendering);
    vkCmdSetViewport(vulkan->commands, 0, 1, &(VkViewport){0, 0, (float)width, (float)height, 0, 1});
    vkCmdSetScissor(vulkan->commands, 0, 1, &area);
}

void vulkan_draw(const struct vulkan *vulkan, unsigned pipeline, const struct drawing *drawing,
                 const struct image *screen) {
    VkCommandBuffer commands = vulkan->commands;
    memcpy(vulkan->mapped->blocks, drawing->blocks, sizeof drawing->blocks);
    memcpy(vulkan->mapped->vertices, drawing->vertices, drawing_vertex_bytes(drawing));
    begin_commands(vulkan);
    begin_screen(vulkan, screen->width, screen->height);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, vulkan->pipelines[pipeline - 1]);
    vkCmdBindIndexBuffer(commands, vulkan->buffer, offsetof(struct buffers, indexes), VK_INDEX_TYPE_UINT16);
    vkCmdBindVertexBuffers(commands, 0, 1, &vulkan->buffer,
                           &(VkDeviceSize){offsetof(struct buffers, vertices)});
    for (size_t first = 0, count = 0; first < drawing->quad_count; first += count) {
        count = drawing_batch_size(drawing, first);
        bind(vulkan, drawing->textures[first], drawing->lightmap);
        vkCmdDrawIndexed(commands, count * QUAD_INDEXES, 1, 0, drawing->base_vertex + 4 * (int)first, 0);
    }
    vkCmdEndRendering(commands);
    run_commands(vulkan);
    for (int y = 0; y < screen->height; y++) {
        memcpy(image_row(screen, y), image_row(&vulkan->screen->mapped, y),
               (size_t)screen->width * sizeof *screen->pixels);
    }
}
