{{type}} packgen_host_{{name}};
