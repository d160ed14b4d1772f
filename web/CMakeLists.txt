add_layer(gavel_web gavel_judge Boost::url md4c md4c-html)
