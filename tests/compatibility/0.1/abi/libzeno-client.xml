<abi-corpus version='2.1' soname='libzeno-client.so.0.1'>
  <elf-function-symbols>
    <elf-symbol name='zeno_client_cast' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_cast_ray' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_connect' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_default_options' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_event_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_find_spawn' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_fire' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_get_arrow_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_get_arrows' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_get_effects' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_get_footing' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_get_map' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_get_match_field' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_get_others' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_get_rule' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_get_scores' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_get_self' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_get_skill' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_get_statistics' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_get_status' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_get_sweeps' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_jump' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_leave' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_next_event' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_next_message' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_preview_arrow' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_seconds_until_due' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_send_message' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_set_controls' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_set_link' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_set_viewpoint' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_tune' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_update' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_client_write_config' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_correction_cause_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_curve_point' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_map_store_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_map_store_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_replay_advance' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_replay_cast_ray' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_replay_close' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_replay_get_arrow_kind_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_replay_get_arrows' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_replay_get_effects' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_replay_get_map' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_replay_get_match_field' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_replay_get_player' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_replay_get_players' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_replay_get_scores' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_replay_get_skill_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_replay_get_status' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_replay_next_event' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_replay_open' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_replay_open_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='zeno_replay_seek' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='arrows.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='type-id-1'/>
    <type-decl name='double' size-in-bits='64' id='type-id-2'/>
    <class-decl name='zeno_client_arrow' size-in-bits='1280' is-struct='yes' visibility='default' id='type-id-3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='type-id-4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='owner' type-id='type-id-4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='type-id-4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='position' type-id='type-id-5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='direction' type-id='type-id-5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='t' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='drawn_tick' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='curve' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='confirmed' type-id='type-id-1' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zeno_xyz' size-in-bits='192' is-struct='yes' visibility='default' id='type-id-7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='x' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='y' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='z' type-id='type-id-2' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__uint32_t' type-id='type-id-8' id='type-id-9'/>
    <typedef-decl name='size_t' type-id='type-id-10' id='type-id-11'/>
    <typedef-decl name='uint32_t' type-id='type-id-9' id='type-id-4'/>
    <typedef-decl name='zeno_client' type-id='type-id-12' id='type-id-13'/>
    <typedef-decl name='zeno_client_arrow' type-id='type-id-3' id='type-id-14'/>
    <typedef-decl name='zeno_xyz' type-id='type-id-7' id='type-id-5'/>
    <type-decl name='unsigned int' size-in-bits='32' id='type-id-8'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='type-id-10'/>
    <array-type-def dimensions='1' type-id='type-id-5' size-in-bits='576' id='type-id-6'>
      <subrange length='3' type-id='type-id-10' id='type-id-15'/>
    </array-type-def>
    <qualified-type-def type-id='type-id-13' const='yes' id='type-id-16'/>
    <pointer-type-def type-id='type-id-16' size-in-bits='64' id='type-id-17'/>
    <pointer-type-def type-id='type-id-14' size-in-bits='64' id='type-id-18'/>
    <function-decl name='zeno_client_get_arrows' mangled-name='zeno_client_get_arrows' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_get_arrows'>
      <parameter type-id='type-id-17'/>
      <parameter type-id='type-id-18'/>
      <parameter type-id='type-id-11'/>
      <return type-id='type-id-11'/>
    </function-decl>
    <class-decl name='zeno_client' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-12'/>
  </abi-instr>
  <abi-instr address-size='64' path='client.c' language='LANG_C11'>
    <type-decl name='char' size-in-bits='8' id='type-id-19'/>
    <class-decl name='zeno_client_link' size-in-bits='256' is-struct='yes' visibility='default' id='type-id-20'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='latency_ms' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='jitter_ms' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='loss_percent' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='duplicate_percent' type-id='type-id-2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zeno_client_options' size-in-bits='1280' is-struct='yes' visibility='default' id='type-id-21'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='server' type-id='type-id-22' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='type-id-22' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='password' type-id='type-id-22' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='token' type-id='type-id-22' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='server_key' type-id='type-id-22' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='spectate' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='maps' type-id='type-id-23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='predict' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='reproduction_directory' type-id='type-id-22' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='resume_seconds' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='link' type-id='type-id-24' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='link_can_change' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='link_seed' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='context' type-id='type-id-26' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='before_tick' type-id='type-id-27' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='after_tick' type-id='type-id-27' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='log' type-id='type-id-28' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__uint64_t' type-id='type-id-10' id='type-id-29'/>
    <typedef-decl name='uint64_t' type-id='type-id-29' id='type-id-25'/>
    <typedef-decl name='zeno_client_link' type-id='type-id-20' id='type-id-24'/>
    <typedef-decl name='zeno_client_options' type-id='type-id-21' id='type-id-30'/>
    <typedef-decl name='zeno_map_store' type-id='type-id-31' id='type-id-32'/>
    <qualified-type-def type-id='type-id-19' const='yes' id='type-id-33'/>
    <pointer-type-def type-id='type-id-33' size-in-bits='64' id='type-id-22'/>
    <qualified-type-def type-id='type-id-24' const='yes' id='type-id-34'/>
    <pointer-type-def type-id='type-id-34' size-in-bits='64' id='type-id-35'/>
    <qualified-type-def type-id='type-id-30' const='yes' id='type-id-36'/>
    <pointer-type-def type-id='type-id-36' size-in-bits='64' id='type-id-37'/>
    <pointer-type-def type-id='type-id-38' size-in-bits='64' id='type-id-28'/>
    <pointer-type-def type-id='type-id-39' size-in-bits='64' id='type-id-27'/>
    <pointer-type-def type-id='type-id-40' size-in-bits='64' id='type-id-26'/>
    <pointer-type-def type-id='type-id-13' size-in-bits='64' id='type-id-41'/>
    <pointer-type-def type-id='type-id-32' size-in-bits='64' id='type-id-23'/>
    <class-decl name='zeno_map_store' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-31'/>
    <type-decl name='void' id='type-id-40'/>
    <function-decl name='zeno_client_default_options' mangled-name='zeno_client_default_options' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_default_options'>
      <return type-id='type-id-30'/>
    </function-decl>
    <function-decl name='zeno_client_connect' mangled-name='zeno_client_connect' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_connect'>
      <parameter type-id='type-id-37'/>
      <return type-id='type-id-41'/>
    </function-decl>
    <function-decl name='zeno_client_set_link' mangled-name='zeno_client_set_link' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_set_link'>
      <parameter type-id='type-id-41'/>
      <parameter type-id='type-id-35'/>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='zeno_client_update' mangled-name='zeno_client_update' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_update'>
      <parameter type-id='type-id-41'/>
      <return type-id='type-id-40'/>
    </function-decl>
    <function-decl name='zeno_client_seconds_until_due' mangled-name='zeno_client_seconds_until_due' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_seconds_until_due'>
      <parameter type-id='type-id-17'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='zeno_client_leave' mangled-name='zeno_client_leave' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_leave'>
      <parameter type-id='type-id-41'/>
      <return type-id='type-id-40'/>
    </function-decl>
    <function-decl name='zeno_client_free' mangled-name='zeno_client_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_free'>
      <parameter type-id='type-id-41'/>
      <return type-id='type-id-40'/>
    </function-decl>
    <function-decl name='zeno_client_destroy' mangled-name='zeno_client_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_destroy'>
      <parameter type-id='type-id-41'/>
      <return type-id='type-id-40'/>
    </function-decl>
    <function-type size-in-bits='64' id='type-id-38'>
      <parameter type-id='type-id-26'/>
      <parameter type-id='type-id-22'/>
      <return type-id='type-id-40'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-39'>
      <parameter type-id='type-id-26'/>
      <parameter type-id='type-id-41'/>
      <parameter type-id='type-id-25'/>
      <return type-id='type-id-40'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='events.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='type-id-19' size-in-bits='256' id='type-id-42'>
      <subrange length='32' type-id='type-id-10' id='type-id-43'/>
    </array-type-def>
    <enum-decl name='zeno_client_event_type' id='type-id-44'>
      <underlying-type type-id='type-id-45'/>
      <enumerator name='ZENO_CLIENT_EVENT_JOIN' value='0'/>
      <enumerator name='ZENO_CLIENT_EVENT_LEAVE' value='1'/>
      <enumerator name='ZENO_CLIENT_EVENT_ARROW_FIRED' value='2'/>
      <enumerator name='ZENO_CLIENT_EVENT_ARROW_HIT' value='3'/>
      <enumerator name='ZENO_CLIENT_EVENT_ARROW_EXPIRED' value='4'/>
      <enumerator name='ZENO_CLIENT_EVENT_SHOT_REFUSED' value='5'/>
      <enumerator name='ZENO_CLIENT_EVENT_CAST_REFUSED' value='6'/>
      <enumerator name='ZENO_CLIENT_EVENT_TIME_EFFECT_START' value='7'/>
      <enumerator name='ZENO_CLIENT_EVENT_TIME_EFFECT_END' value='8'/>
      <enumerator name='ZENO_CLIENT_EVENT_JUMP' value='9'/>
      <enumerator name='ZENO_CLIENT_EVENT_LAND' value='10'/>
      <enumerator name='ZENO_CLIENT_EVENT_KNOCKBACK' value='11'/>
      <enumerator name='ZENO_CLIENT_EVENT_DEATH' value='12'/>
      <enumerator name='ZENO_CLIENT_EVENT_RESPAWN' value='13'/>
      <enumerator name='ZENO_CLIENT_EVENT_RULES' value='14'/>
      <enumerator name='ZENO_CLIENT_EVENT_CORRECTION' value='15'/>
    </enum-decl>
    <enum-decl name='zeno_correction_cause' id='type-id-46'>
      <underlying-type type-id='type-id-45'/>
      <enumerator name='ZENO_CORRECTION_LATE_INPUT' value='0'/>
      <enumerator name='ZENO_CORRECTION_KNOCKBACK' value='1'/>
      <enumerator name='ZENO_CORRECTION_CONTACT' value='2'/>
      <enumerator name='ZENO_CORRECTION_TIME_SCALE' value='3'/>
      <enumerator name='ZENO_CORRECTION_RESPAWN' value='4'/>
      <enumerator name='ZENO_CORRECTION_RULES' value='5'/>
      <enumerator name='ZENO_CORRECTION_RESYNC' value='6'/>
      <enumerator name='ZENO_CORRECTION_UNEXPLAINED' value='7'/>
      <enumerator name='ZENO_CORRECTION_CAUSE_COUNT' value='8'/>
    </enum-decl>
    <type-decl name='long int' size-in-bits='64' id='type-id-47'/>
    <class-decl name='zeno_client_event' size-in-bits='960' is-struct='yes' visibility='default' id='type-id-48'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='type' type-id='type-id-49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='tick' type-id='type-id-50' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='player' type-id='type-id-4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='other' type-id='type-id-4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='arrow' type-id='type-id-4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='kind' type-id='type-id-4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='position' type-id='type-id-5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='name' type-id='type-id-42' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='other_name' type-id='type-id-42' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int64_t' type-id='type-id-47' id='type-id-51'/>
    <typedef-decl name='int64_t' type-id='type-id-51' id='type-id-50'/>
    <typedef-decl name='zeno_client_event' type-id='type-id-48' id='type-id-52'/>
    <typedef-decl name='zeno_client_event_type' type-id='type-id-44' id='type-id-49'/>
    <typedef-decl name='zeno_correction_cause' type-id='type-id-46' id='type-id-53'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='type-id-45'/>
    <pointer-type-def type-id='type-id-52' size-in-bits='64' id='type-id-54'/>
    <function-decl name='zeno_client_next_event' mangled-name='zeno_client_next_event' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_next_event'>
      <parameter type-id='type-id-41'/>
      <parameter type-id='type-id-54'/>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='zeno_client_event_name' mangled-name='zeno_client_event_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_event_name'>
      <parameter type-id='type-id-49'/>
      <return type-id='type-id-22'/>
    </function-decl>
    <function-decl name='zeno_correction_cause_name' mangled-name='zeno_correction_cause_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_correction_cause_name'>
      <parameter type-id='type-id-53'/>
      <return type-id='type-id-22'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='inbox.c' language='LANG_C11'>
    <type-decl name='int' size-in-bits='32' id='type-id-55'/>
    <class-decl name='zeno_client_message' size-in-bits='2112' is-struct='yes' visibility='default' id='type-id-56'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-11' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='bytes' type-id='type-id-57' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zeno_client_score' size-in-bits='384' is-struct='yes' visibility='default' id='type-id-58'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='type-id-4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='name' type-id='type-id-42' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='score' type-id='type-id-59' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='deaths' type-id='type-id-4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='team' type-id='type-id-4' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zeno_client_scores' size-in-bits='7744' is-struct='yes' visibility='default' id='type-id-60'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='player_count' type-id='type-id-4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='count' type-id='type-id-4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='rows' type-id='type-id-61' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int32_t' type-id='type-id-55' id='type-id-62'/>
    <typedef-decl name='__uint8_t' type-id='type-id-63' id='type-id-64'/>
    <typedef-decl name='int32_t' type-id='type-id-62' id='type-id-59'/>
    <typedef-decl name='uint8_t' type-id='type-id-64' id='type-id-65'/>
    <typedef-decl name='zeno_client_message' type-id='type-id-56' id='type-id-66'/>
    <typedef-decl name='zeno_client_score' type-id='type-id-58' id='type-id-67'/>
    <typedef-decl name='zeno_client_scores' type-id='type-id-60' id='type-id-68'/>
    <array-type-def dimensions='1' type-id='type-id-65' size-in-bits='2048' id='type-id-57'>
      <subrange length='256' type-id='type-id-10' id='type-id-69'/>
    </array-type-def>
    <type-decl name='unsigned char' size-in-bits='8' id='type-id-63'/>
    <array-type-def dimensions='1' type-id='type-id-67' size-in-bits='7680' id='type-id-61'>
      <subrange length='20' type-id='type-id-10' id='type-id-70'/>
    </array-type-def>
    <pointer-type-def type-id='type-id-66' size-in-bits='64' id='type-id-71'/>
    <pointer-type-def type-id='type-id-68' size-in-bits='64' id='type-id-72'/>
    <function-decl name='zeno_client_next_message' mangled-name='zeno_client_next_message' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_next_message'>
      <parameter type-id='type-id-41'/>
      <parameter type-id='type-id-71'/>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='zeno_client_get_match_field' mangled-name='zeno_client_get_match_field' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_get_match_field'>
      <parameter type-id='type-id-17'/>
      <parameter type-id='type-id-4'/>
      <return type-id='type-id-59'/>
    </function-decl>
    <function-decl name='zeno_client_get_scores' mangled-name='zeno_client_get_scores' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_get_scores'>
      <parameter type-id='type-id-41'/>
      <parameter type-id='type-id-72'/>
      <return type-id='type-id-40'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='intentions.c' language='LANG_C11'>
    <type-decl name='float' size-in-bits='32' id='type-id-73'/>
    <class-decl name='zeno_client_controls' size-in-bits='160' is-struct='yes' visibility='default' id='type-id-74'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='move_x' type-id='type-id-73' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='move_z' type-id='type-id-73' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='yaw_degrees' type-id='type-id-73' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='pitch_degrees' type-id='type-id-73' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='run' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='136'>
        <var-decl name='buttons' type-id='type-id-65' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='zeno_client_controls' type-id='type-id-74' id='type-id-75'/>
    <qualified-type-def type-id='type-id-75' const='yes' id='type-id-76'/>
    <pointer-type-def type-id='type-id-76' size-in-bits='64' id='type-id-77'/>
    <function-decl name='zeno_client_set_controls' mangled-name='zeno_client_set_controls' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_set_controls'>
      <parameter type-id='type-id-41'/>
      <parameter type-id='type-id-77'/>
      <return type-id='type-id-40'/>
    </function-decl>
    <function-decl name='zeno_client_jump' mangled-name='zeno_client_jump' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_jump'>
      <parameter type-id='type-id-41'/>
      <return type-id='type-id-40'/>
    </function-decl>
    <function-decl name='zeno_client_cast' mangled-name='zeno_client_cast' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_cast'>
      <parameter type-id='type-id-41'/>
      <parameter type-id='type-id-4'/>
      <return type-id='type-id-40'/>
    </function-decl>
    <function-decl name='zeno_client_fire' mangled-name='zeno_client_fire' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_fire'>
      <parameter type-id='type-id-41'/>
      <parameter type-id='type-id-4'/>
      <parameter type-id='type-id-5'/>
      <parameter type-id='type-id-4'/>
      <return type-id='type-id-40'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='map_store.c' language='LANG_C11'>
    <function-decl name='zeno_map_store_create' mangled-name='zeno_map_store_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_map_store_create'>
      <parameter type-id='type-id-22'/>
      <return type-id='type-id-23'/>
    </function-decl>
    <function-decl name='zeno_map_store_destroy' mangled-name='zeno_map_store_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_map_store_destroy'>
      <parameter type-id='type-id-23'/>
      <return type-id='type-id-40'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='outbox.c' language='LANG_C11'>
    <function-decl name='zeno_client_send_message' mangled-name='zeno_client_send_message' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_send_message'>
      <parameter type-id='type-id-41'/>
      <parameter type-id='type-id-26'/>
      <parameter type-id='type-id-11'/>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='zeno_client_set_viewpoint' mangled-name='zeno_client_set_viewpoint' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_set_viewpoint'>
      <parameter type-id='type-id-41'/>
      <parameter type-id='type-id-5'/>
      <parameter type-id='type-id-4'/>
      <return type-id='type-id-40'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='queries.c' language='LANG_C11'>
    <enum-decl name='zeno_client_end' id='type-id-78'>
      <underlying-type type-id='type-id-45'/>
      <enumerator name='ZENO_CLIENT_END_NONE' value='0'/>
      <enumerator name='ZENO_CLIENT_END_LEFT' value='1'/>
      <enumerator name='ZENO_CLIENT_END_BAD_OPTIONS' value='2'/>
      <enumerator name='ZENO_CLIENT_END_UNREACHABLE' value='3'/>
      <enumerator name='ZENO_CLIENT_END_REFUSED' value='4'/>
      <enumerator name='ZENO_CLIENT_END_SERVER_STOPPED' value='5'/>
      <enumerator name='ZENO_CLIENT_END_DROPPED' value='6'/>
      <enumerator name='ZENO_CLIENT_END_LOST' value='7'/>
      <enumerator name='ZENO_CLIENT_END_BROKEN_SERVER' value='8'/>
    </enum-decl>
    <enum-decl name='zeno_client_state' id='type-id-79'>
      <underlying-type type-id='type-id-45'/>
      <enumerator name='ZENO_CLIENT_CONNECTING' value='0'/>
      <enumerator name='ZENO_CLIENT_DOWNLOADING' value='1'/>
      <enumerator name='ZENO_CLIENT_PLAYING' value='2'/>
      <enumerator name='ZENO_CLIENT_RECONNECTING' value='3'/>
      <enumerator name='ZENO_CLIENT_ENDED' value='4'/>
    </enum-decl>
    <array-type-def dimensions='1' type-id='type-id-59' size-in-bits='128' id='type-id-80'>
      <subrange length='4' type-id='type-id-10' id='type-id-81'/>
    </array-type-def>
    <class-decl name='zeno_client_ability' size-in-bits='192' is-struct='yes' visibility='default' id='type-id-82'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='type-id-22' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='cooldown_seconds' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='seconds_until_ready' type-id='type-id-2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zeno_client_effect' size-in-bits='320' is-struct='yes' visibility='default' id='type-id-83'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='skill' type-id='type-id-4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='caster' type-id='type-id-4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='caster_exempt' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='time_scale' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='seconds_until_start' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='seconds_until_end' type-id='type-id-2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zeno_client_player' size-in-bits='1088' is-struct='yes' visibility='default' id='type-id-84'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='type-id-4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='generation' type-id='type-id-4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='type-id-42' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='position' type-id='type-id-5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='velocity' type-id='type-id-5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='drawn_tick' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='yaw_degrees' type-id='type-id-73' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='800'>
        <var-decl name='pitch_degrees' type-id='type-id-73' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='health' type-id='type-id-59' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='864'>
        <var-decl name='score' type-id='type-id-59' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='team' type-id='type-id-4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='928'>
        <var-decl name='fields' type-id='type-id-80' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1056'>
        <var-decl name='alive' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1064'>
        <var-decl name='moving' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1072'>
        <var-decl name='grounded' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1080'>
        <var-decl name='out_of_control' type-id='type-id-1' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zeno_client_self' size-in-bits='1920' is-struct='yes' visibility='default' id='type-id-85'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='player' type-id='type-id-86' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='tick' type-id='type-id-50' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='exact_position' type-id='type-id-5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='server_position' type-id='type-id-5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='time_scale' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='world_time_scale' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1664'>
        <var-decl name='running' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1672'>
        <var-decl name='jumping' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1680'>
        <var-decl name='on_steep_slope' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1728'>
        <var-decl name='ground_normal' type-id='type-id-5' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zeno_client_statistics' size-in-bits='1664' is-struct='yes' visibility='default' id='type-id-87'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='snapshots' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='snapshots_lost' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='strained_snapshots' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='predicted_ticks' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='corrections' type-id='type-id-88' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='bytes_received' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='bytes_sent' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='resumes' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='seconds_playing' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='round_trip_ms' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='round_trip_samples' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='latest_round_trip_ms' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='input_buffer_ticks' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='interpolation_delay_ms' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='visible_players' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='near_updates' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='far_updates' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='near_seconds' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='far_seconds' type-id='type-id-2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zeno_client_status' size-in-bits='448' is-struct='yes' visibility='default' id='type-id-89'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='state' type-id='type-id-90' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='end' type-id='type-id-91' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='reason' type-id='type-id-22' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='server_name' type-id='type-id-22' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='tick_rate' type-id='type-id-4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='map_bytes' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='map_bytes_received' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='map_serial' type-id='type-id-4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='may_tune' type-id='type-id-1' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='zeno_client_ability' type-id='type-id-82' id='type-id-92'/>
    <typedef-decl name='zeno_client_effect' type-id='type-id-83' id='type-id-93'/>
    <typedef-decl name='zeno_client_end' type-id='type-id-78' id='type-id-91'/>
    <typedef-decl name='zeno_client_player' type-id='type-id-84' id='type-id-86'/>
    <typedef-decl name='zeno_client_self' type-id='type-id-85' id='type-id-94'/>
    <typedef-decl name='zeno_client_state' type-id='type-id-79' id='type-id-90'/>
    <typedef-decl name='zeno_client_statistics' type-id='type-id-87' id='type-id-95'/>
    <typedef-decl name='zeno_client_status' type-id='type-id-89' id='type-id-96'/>
    <array-type-def dimensions='1' type-id='type-id-25' size-in-bits='512' id='type-id-88'>
      <subrange length='8' type-id='type-id-10' id='type-id-97'/>
    </array-type-def>
    <pointer-type-def type-id='type-id-92' size-in-bits='64' id='type-id-98'/>
    <pointer-type-def type-id='type-id-93' size-in-bits='64' id='type-id-99'/>
    <pointer-type-def type-id='type-id-86' size-in-bits='64' id='type-id-100'/>
    <pointer-type-def type-id='type-id-94' size-in-bits='64' id='type-id-101'/>
    <function-decl name='zeno_client_get_status' mangled-name='zeno_client_get_status' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_get_status'>
      <parameter type-id='type-id-17'/>
      <return type-id='type-id-96'/>
    </function-decl>
    <function-decl name='zeno_client_get_statistics' mangled-name='zeno_client_get_statistics' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_get_statistics'>
      <parameter type-id='type-id-17'/>
      <return type-id='type-id-95'/>
    </function-decl>
    <function-decl name='zeno_client_get_arrow_kind' mangled-name='zeno_client_get_arrow_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_get_arrow_kind'>
      <parameter type-id='type-id-17'/>
      <parameter type-id='type-id-4'/>
      <parameter type-id='type-id-98'/>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='zeno_client_get_skill' mangled-name='zeno_client_get_skill' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_get_skill'>
      <parameter type-id='type-id-17'/>
      <parameter type-id='type-id-4'/>
      <parameter type-id='type-id-98'/>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='zeno_client_get_self' mangled-name='zeno_client_get_self' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_get_self'>
      <parameter type-id='type-id-17'/>
      <parameter type-id='type-id-101'/>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='zeno_client_get_others' mangled-name='zeno_client_get_others' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_get_others'>
      <parameter type-id='type-id-17'/>
      <parameter type-id='type-id-100'/>
      <parameter type-id='type-id-11'/>
      <return type-id='type-id-11'/>
    </function-decl>
    <function-decl name='zeno_client_get_effects' mangled-name='zeno_client_get_effects' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_get_effects'>
      <parameter type-id='type-id-17'/>
      <parameter type-id='type-id-99'/>
      <parameter type-id='type-id-11'/>
      <return type-id='type-id-11'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='surroundings.c' language='LANG_C11'>
    <class-decl name='zeno_client_flight' size-in-bits='704' is-struct='yes' visibility='default' id='type-id-102'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='curve' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='end_t' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='homing' type-id='type-id-1' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zeno_client_footing' size-in-bits='768' is-struct='yes' visibility='default' id='type-id-103'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='ground_distance' type-id='type-id-73' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='ground_slope_degrees' type-id='type-id-73' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='forward_slope_degrees' type-id='type-id-73' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='slope_factor' type-id='type-id-73' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='forward_blocked' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='136'>
        <var-decl name='ground_in_reach' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='ground_point' type-id='type-id-5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='forward_point' type-id='type-id-5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='forward_normal' type-id='type-id-5' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zeno_client_map' size-in-bits='256' is-struct='yes' visibility='default' id='type-id-104'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='vertices' type-id='type-id-105' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='vertex_count' type-id='type-id-4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='indices' type-id='type-id-106' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='triangle_count' type-id='type-id-4' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zeno_client_spawn' size-in-bits='256' is-struct='yes' visibility='default' id='type-id-107'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position' type-id='type-id-5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='yaw_degrees' type-id='type-id-73' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zeno_client_sweep' size-in-bits='384' is-struct='yes' visibility='default' id='type-id-108'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='from' type-id='type-id-5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='to' type-id='type-id-5' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='zeno_client_flight' type-id='type-id-102' id='type-id-109'/>
    <typedef-decl name='zeno_client_footing' type-id='type-id-103' id='type-id-110'/>
    <typedef-decl name='zeno_client_map' type-id='type-id-104' id='type-id-111'/>
    <typedef-decl name='zeno_client_spawn' type-id='type-id-107' id='type-id-112'/>
    <typedef-decl name='zeno_client_sweep' type-id='type-id-108' id='type-id-113'/>
    <qualified-type-def type-id='type-id-73' const='yes' id='type-id-114'/>
    <pointer-type-def type-id='type-id-114' size-in-bits='64' id='type-id-105'/>
    <qualified-type-def type-id='type-id-4' const='yes' id='type-id-115'/>
    <pointer-type-def type-id='type-id-115' size-in-bits='64' id='type-id-106'/>
    <qualified-type-def type-id='type-id-5' const='yes' id='type-id-116'/>
    <pointer-type-def type-id='type-id-116' size-in-bits='64' id='type-id-117'/>
    <pointer-type-def type-id='type-id-109' size-in-bits='64' id='type-id-118'/>
    <pointer-type-def type-id='type-id-110' size-in-bits='64' id='type-id-119'/>
    <pointer-type-def type-id='type-id-112' size-in-bits='64' id='type-id-120'/>
    <pointer-type-def type-id='type-id-113' size-in-bits='64' id='type-id-121'/>
    <pointer-type-def type-id='type-id-5' size-in-bits='64' id='type-id-122'/>
    <function-decl name='zeno_client_get_map' mangled-name='zeno_client_get_map' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_get_map'>
      <parameter type-id='type-id-17'/>
      <return type-id='type-id-111'/>
    </function-decl>
    <function-decl name='zeno_client_find_spawn' mangled-name='zeno_client_find_spawn' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_find_spawn'>
      <parameter type-id='type-id-17'/>
      <parameter type-id='type-id-5'/>
      <parameter type-id='type-id-120'/>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='zeno_client_cast_ray' mangled-name='zeno_client_cast_ray' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_cast_ray'>
      <parameter type-id='type-id-17'/>
      <parameter type-id='type-id-5'/>
      <parameter type-id='type-id-5'/>
      <parameter type-id='type-id-122'/>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='zeno_curve_point' mangled-name='zeno_curve_point' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_curve_point'>
      <parameter type-id='type-id-117'/>
      <parameter type-id='type-id-2'/>
      <return type-id='type-id-5'/>
    </function-decl>
    <function-decl name='zeno_client_preview_arrow' mangled-name='zeno_client_preview_arrow' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_preview_arrow'>
      <parameter type-id='type-id-17'/>
      <parameter type-id='type-id-4'/>
      <parameter type-id='type-id-5'/>
      <parameter type-id='type-id-118'/>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='zeno_client_get_footing' mangled-name='zeno_client_get_footing' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_get_footing'>
      <parameter type-id='type-id-17'/>
      <parameter type-id='type-id-119'/>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='zeno_client_get_sweeps' mangled-name='zeno_client_get_sweeps' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_get_sweeps'>
      <parameter type-id='type-id-17'/>
      <parameter type-id='type-id-121'/>
      <parameter type-id='type-id-11'/>
      <return type-id='type-id-11'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='tuning.c' language='LANG_C11'>
    <class-decl name='zeno_client_rule' size-in-bits='256' is-struct='yes' visibility='default' id='type-id-123'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='value' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='least' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='most' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='is_whole' type-id='type-id-1' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='zeno_client_rule' type-id='type-id-123' id='type-id-124'/>
    <pointer-type-def type-id='type-id-19' size-in-bits='64' id='type-id-125'/>
    <pointer-type-def type-id='type-id-124' size-in-bits='64' id='type-id-126'/>
    <function-decl name='zeno_client_get_rule' mangled-name='zeno_client_get_rule' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_get_rule'>
      <parameter type-id='type-id-17'/>
      <parameter type-id='type-id-22'/>
      <parameter type-id='type-id-126'/>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='zeno_client_tune' mangled-name='zeno_client_tune' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_tune'>
      <parameter type-id='type-id-41'/>
      <parameter type-id='type-id-22'/>
      <parameter type-id='type-id-2'/>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='zeno_client_write_config' mangled-name='zeno_client_write_config' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_client_write_config'>
      <parameter type-id='type-id-17'/>
      <parameter type-id='type-id-125'/>
      <parameter type-id='type-id-11'/>
      <return type-id='type-id-11'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='opening.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='type-id-19' size-in-bits='4096' id='type-id-127'>
      <subrange length='512' type-id='type-id-10' id='type-id-128'/>
    </array-type-def>
    <class-decl name='zeno_replay_error' size-in-bits='4096' is-struct='yes' visibility='default' id='type-id-129'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='message' type-id='type-id-127' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='zeno_replay' type-id='type-id-130' id='type-id-131'/>
    <typedef-decl name='zeno_replay_error' type-id='type-id-129' id='type-id-132'/>
    <pointer-type-def type-id='type-id-131' size-in-bits='64' id='type-id-133'/>
    <pointer-type-def type-id='type-id-132' size-in-bits='64' id='type-id-134'/>
    <function-decl name='zeno_replay_open' mangled-name='zeno_replay_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_replay_open'>
      <parameter type-id='type-id-22'/>
      <parameter type-id='type-id-134'/>
      <return type-id='type-id-133'/>
    </function-decl>
    <function-decl name='zeno_replay_open_bytes' mangled-name='zeno_replay_open_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_replay_open_bytes'>
      <parameter type-id='type-id-26'/>
      <parameter type-id='type-id-11'/>
      <parameter type-id='type-id-134'/>
      <return type-id='type-id-133'/>
    </function-decl>
    <function-decl name='zeno_replay_close' mangled-name='zeno_replay_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_replay_close'>
      <parameter type-id='type-id-133'/>
      <return type-id='type-id-40'/>
    </function-decl>
    <class-decl name='zeno_replay' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-130'/>
  </abi-instr>
  <abi-instr address-size='64' path='playback.c' language='LANG_C11'>
    <function-decl name='zeno_replay_seek' mangled-name='zeno_replay_seek' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_replay_seek'>
      <parameter type-id='type-id-133'/>
      <parameter type-id='type-id-2'/>
      <return type-id='type-id-40'/>
    </function-decl>
    <function-decl name='zeno_replay_advance' mangled-name='zeno_replay_advance' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_replay_advance'>
      <parameter type-id='type-id-133'/>
      <parameter type-id='type-id-2'/>
      <return type-id='type-id-40'/>
    </function-decl>
    <function-decl name='zeno_replay_next_event' mangled-name='zeno_replay_next_event' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_replay_next_event'>
      <parameter type-id='type-id-133'/>
      <parameter type-id='type-id-54'/>
      <return type-id='type-id-1'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='sights.c' language='LANG_C11'>
    <class-decl name='zeno_replay_status' size-in-bits='704' is-struct='yes' visibility='default' id='type-id-135'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='length_seconds' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='seconds' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='tick' type-id='type-id-2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='tick_rate' type-id='type-id-4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='started_unix_seconds' type-id='type-id-50' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='server_name' type-id='type-id-22' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='problem' type-id='type-id-22' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='map_serial' type-id='type-id-4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='capsule_radius' type-id='type-id-73' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='capsule_height' type-id='type-id-73' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='max_slope_degrees' type-id='type-id-73' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='full_health' type-id='type-id-59' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='time_scale' type-id='type-id-2' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='zeno_replay_status' type-id='type-id-135' id='type-id-136'/>
    <qualified-type-def type-id='type-id-131' const='yes' id='type-id-137'/>
    <pointer-type-def type-id='type-id-137' size-in-bits='64' id='type-id-138'/>
    <function-decl name='zeno_replay_get_status' mangled-name='zeno_replay_get_status' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_replay_get_status'>
      <parameter type-id='type-id-138'/>
      <return type-id='type-id-136'/>
    </function-decl>
    <function-decl name='zeno_replay_get_map' mangled-name='zeno_replay_get_map' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_replay_get_map'>
      <parameter type-id='type-id-138'/>
      <return type-id='type-id-111'/>
    </function-decl>
    <function-decl name='zeno_replay_cast_ray' mangled-name='zeno_replay_cast_ray' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_replay_cast_ray'>
      <parameter type-id='type-id-138'/>
      <parameter type-id='type-id-5'/>
      <parameter type-id='type-id-5'/>
      <parameter type-id='type-id-122'/>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='zeno_replay_get_players' mangled-name='zeno_replay_get_players' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_replay_get_players'>
      <parameter type-id='type-id-138'/>
      <parameter type-id='type-id-100'/>
      <parameter type-id='type-id-11'/>
      <return type-id='type-id-11'/>
    </function-decl>
    <function-decl name='zeno_replay_get_player' mangled-name='zeno_replay_get_player' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_replay_get_player'>
      <parameter type-id='type-id-138'/>
      <parameter type-id='type-id-4'/>
      <parameter type-id='type-id-100'/>
      <return type-id='type-id-1'/>
    </function-decl>
    <function-decl name='zeno_replay_get_arrows' mangled-name='zeno_replay_get_arrows' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_replay_get_arrows'>
      <parameter type-id='type-id-138'/>
      <parameter type-id='type-id-18'/>
      <parameter type-id='type-id-11'/>
      <return type-id='type-id-11'/>
    </function-decl>
    <function-decl name='zeno_replay_get_effects' mangled-name='zeno_replay_get_effects' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_replay_get_effects'>
      <parameter type-id='type-id-138'/>
      <parameter type-id='type-id-99'/>
      <parameter type-id='type-id-11'/>
      <return type-id='type-id-11'/>
    </function-decl>
    <function-decl name='zeno_replay_get_scores' mangled-name='zeno_replay_get_scores' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_replay_get_scores'>
      <parameter type-id='type-id-138'/>
      <parameter type-id='type-id-72'/>
      <return type-id='type-id-40'/>
    </function-decl>
    <function-decl name='zeno_replay_get_match_field' mangled-name='zeno_replay_get_match_field' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_replay_get_match_field'>
      <parameter type-id='type-id-138'/>
      <parameter type-id='type-id-4'/>
      <return type-id='type-id-59'/>
    </function-decl>
    <function-decl name='zeno_replay_get_arrow_kind_name' mangled-name='zeno_replay_get_arrow_kind_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_replay_get_arrow_kind_name'>
      <parameter type-id='type-id-138'/>
      <parameter type-id='type-id-4'/>
      <return type-id='type-id-22'/>
    </function-decl>
    <function-decl name='zeno_replay_get_skill_name' mangled-name='zeno_replay_get_skill_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_replay_get_skill_name'>
      <parameter type-id='type-id-138'/>
      <parameter type-id='type-id-4'/>
      <return type-id='type-id-22'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
